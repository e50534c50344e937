"""What the default method offers as cuts, whatever scores they are given."""

from shorten.cuts.propose import Proposer
from shorten.text.article import Article
from shorten.text.morphemes import Tokenizer
from shorten.text.normalize import normalize
from shorten.text.sentences import split_sentences
from shorten.text.syntax import Parser

_TOKENIZER, _PARSER = Tokenizer(), Parser()
# An opening for the text under test, since a lead keeps its date.
_LEAD = "はじめに。"


def parse(sentence):
    text, offsets = normalize(sentence)
    return _PARSER.parse(text, _TOKENIZER.tokenize(text, offsets))


def analysed(text):
    return Article(text, split_sentences(text), _TOKENIZER)


def proposed(text, **options):
    """Each sentence with its tree and its cuts."""
    article = analysed(text)
    return list(Proposer(**options).propose(article, article.sentences))


def offered(text, kinds=None, **options):
    """The text of each cut that nothing holds."""
    return {
        sentence.text[cut.start : cut.end]
        for sentence, _, cuts in proposed(text, **options)
        for cut in cuts
        if not cut.holders and (kinds is None or cut.kind in kinds)
    }


def can_lose(sentence, part, beside):
    """Whether some series of cuts of whole phrases takes any of `part` and leaves all of `beside`."""
    reading, _, cuts = proposed(_LEAD + sentence, fine=False, cut_quotes=True)[-1]
    first, start = reading.text.index(beside), reading.text.index(part)
    cuts = [x for x in cuts if x.end <= first or x.start >= first + len(beside)]
    gone = set()
    for _ in cuts:
        for cut in cuts:
            if all(gone.issuperset(range(*holder)) for holder in cut.holders or ()):
                gone.update(range(cut.start, cut.end))
    return not gone.isdisjoint(range(start, start + len(part)))


def is_offered(marked, **options):
    """Whether the span [in square brackets] is a cut that nothing holds."""
    start, end = marked.index("["), marked.index("]") - 1
    return any(
        (sentence.start + cut.start, sentence.start + cut.end) == (start, end) and not cut.holders
        for sentence, _, cuts in proposed(unmarked(marked), **options)
        for cut in cuts
    )


def marked_cuts(sentence, kind):
    """The normalised sentence, with each cut of this kind [in square brackets]."""
    [(reading, _, cuts)] = proposed(sentence)
    marked = list(reading.text)
    for cut in cuts:
        if cut.kind == kind:
            marked[cut.start] = "[" + marked[cut.start]
            marked[cut.end - 1] += "]"
    return "".join(marked)


def unmarked(marked):
    return marked.replace("[", "").replace("]", "")
