"""What the default method offers as candidates, whatever scores they are given."""

from shorten.search.cuts import Cuts
from shorten.search.draft import Draft
from shorten.search.habits import Habits
from shorten.search.trims import find_trims
from shorten.text.morphemes import Tokenizer
from shorten.text.network import Network, load_weights
from shorten.text.normalize import normalize
from shorten.text.syntax import Parser

_TOKENIZER, _PARSER = Tokenizer(), Parser()
_HABITS = Habits(load_weights("habits"))


def parse(sentence):
    text, offsets = normalize(sentence)
    return _PARSER.parse(text, _TOKENIZER.tokenize(text, offsets))


def cuts_of(sentence, finer_than_bunsetsu=True):
    """The keep network is empty, so a phrase's keep term is 0 unless a guard advises against it."""
    draft = Draft(*normalize(sentence), 0)
    return draft, Cuts(draft, parse(sentence), finer_than_bunsetsu, Network(), _HABITS)


def offered(sentence, finer_than_bunsetsu=True):
    """The text of each first cut, with its keep term."""
    draft, cuts = cuts_of(sentence, finer_than_bunsetsu)
    return {draft.text[each.start : each.end]: each.keep for each in cuts.live()}


def can_lose(sentence, part, beside):
    """Whether some series of cuts of whole phrases takes any of `part` and leaves all of `beside`."""
    draft, cuts = cuts_of(sentence, finer_than_bunsetsu=False)
    first = draft.text.index(beside)
    while options := [x for x in cuts.live() if x.end <= first or x.start >= first + len(beside)]:
        draft.delete(options[0].start, options[0].end)
        cuts.take(options[0])
    start = draft.text.index(part)
    return draft.size_of(start, start + len(part)) < len(part)


def marked_trims(sentence, kind):
    """The normalised sentence, with each trim of this kind [in square brackets]."""
    tree = parse(sentence)
    marked = list(tree.text)
    for trim in find_trims(tree):
        if trim.kind == kind:
            marked[trim.start] = "[" + marked[trim.start]
            marked[trim.end - 1] += "]"
    return "".join(marked)


def unmarked(marked):
    return marked.replace("[", "").replace("]", "")
