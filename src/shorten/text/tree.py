"""A sentence as a tree of phrases."""

import cython

from shorten.text.bunsetsu import Bunsetsu
from shorten.text.chunking import chunk, outside_parentheses
from shorten.text.heads import attach, mark_quotes
from shorten.text.lexicon import Lexicon, Match
from shorten.text.network import Network
from shorten.text.phrase import Phrase
from shorten.text.word import Word

# A 「」 that holds fewer characters is a title or a term, not speech.
SHORTEST_QUOTATION = 15


class Tree:
    """`words` and `starts` leave out parentheticals, `all_words` does not.

    `sealed` has the bracket pairs that nothing may be cut out of.
    """

    def __init__(
        self,
        text: str,
        all_words: list[Word],
        pairs: list[tuple[int, int]],
        boundaries: Network,
        heads: Network,
        lexicon: Lexicon,
    ) -> None:
        self.text = text
        self.all_words = all_words
        self.pairs = pairs
        self.lexicon = lexicon
        self.words, self.starts = outside_parentheses(text, all_words, pairs)
        self.sealed = [(a, b) for a, b in pairs if not _is_open_to_cuts(text, a, b)]
        chunks = chunk(text, self.words, self.starts, boundaries)
        mark_quotes(chunks, pairs)
        attach(chunks, heads)
        self.phrases: list[Phrase] = []
        self._build(chunks, lexicon.find(self.words))
        self._link()

    def is_sealed(self, position: cython.int) -> cython.bint:
        """Whether the boundary before this character lies inside a title or a term."""
        opener: cython.int
        closer: cython.int
        for opener, closer in self.sealed:  # noqa: SIM110 (a generator is not compiled to a loop)
            if opener < position <= closer:
                return True
        return False

    def _build(self, chunks: list[Bunsetsu], matches: list[Match]) -> None:
        words: list[Word] = self.words
        compounds = _compounds(words, matches)
        phrase_of: list[int] = []
        first_word: cython.int = 0
        end_word: cython.int = 0
        start: cython.int = 0
        for index in range(len(chunks)):
            each = chunks[index]
            phrase_of.append(len(self.phrases))
            end_word += len(each.words)
            if index + 1 < len(chunks) and (
                end_word in compounds
                or self.is_sealed(each.end)
                or _is_one_expression(each, chunks[index + 1])
            ):
                continue
            compound: cython.int = 0
            for position in range(end_word - 1, first_word, -1):
                if position in compounds:
                    compound = compounds[position] - first_word
                    break
                if words[position].is_content:
                    break
            phrase = Phrase(
                words[first_word:end_word], start, each.end, compound, len(self.phrases), first_word
            )
            phrase.read_cues([match for match in matches if first_word <= match.first < end_word])
            phrase.head, phrase.rival = each.head, each.rival
            phrase.confidence, phrase.quote = each.confidence, each.quote
            self.phrases.append(phrase)
            first_word, start = end_word, each.end
        for phrase in self.phrases:
            if phrase.head >= 0:
                phrase.head = phrase_of[phrase.head]
            if phrase.rival >= 0:
                phrase.rival = phrase_of[phrase.rival]

    def _link(self) -> None:
        phrases = self.phrases
        for phrase in phrases[:-1]:
            head = phrases[phrase.head]
            if not phrase.full_stop:
                phrase.role = phrase.role_under(head)
            head.children.append(phrase)
        for phrase in phrases[-2::-1]:
            if not phrase.full_stop:
                head = phrases[phrase.head]
                phrase.root = head.index if head.quote < phrase.quote else head.root
        if phrases:
            _lift_topic(phrases)
        for phrase in phrases[:-1]:
            head = phrases[phrase.head]
            head.leftmost = min(head.leftmost, phrase.leftmost)


@cython.cfunc
def _lift_topic(phrases: list[Phrase]) -> None:
    """In 「Aは、Xし、Yした」 A is also the subject of Y, and must outlive the clause Xし."""
    root = phrases[-1]
    for child in root.children:
        if child.role in ("topic", "subject"):
            return
    clause = root
    while True:
        first: Phrase | None = None
        for child in clause.children:
            if child.role == "topic" and not child.is_time:
                for earlier in phrases[: child.index + 1]:
                    if child.index < earlier.head < root.index:
                        phrases[earlier.head].children.remove(earlier)
                        earlier.head, earlier.rival = root.index, earlier.head
                root.children[:] = [each for each in phrases if each.head == root.index]
                return
            if first is None and child.role == "clause" and child.quote < 0:
                first = child
        if first is None:
            return
        clause = first


@cython.cfunc
def _is_open_to_cuts(text: str, opener: cython.int, closer: cython.int) -> cython.bint:
    if text[opener] == "(":
        return True
    return text[opener] in "「“〝" and closer - opener > SHORTEST_QUOTATION


@cython.cfunc
def _compounds(words: list[Word], matches: list[Match]) -> dict[int, int]:
    """For each later word of a particle such as に|つい|て, the index of its first."""
    compounds: dict[int, int] = {}
    for match in matches:
        if "compound" not in match.cues or match.first == 0 or not words[match.first].is_function:
            continue
        after: cython.int = match.last + 1
        # Before an auxiliary the verb is a real one: 席についている, 首位に次いだ.
        if after < len(words) and (
            words[after].pos == "助動詞"
            or words[after].surface == "て"
            or (words[after].kind == "非自立可能" and words[match.last].surface == "て")
        ):
            continue
        for position in range(match.first + 1, after):
            compounds[position] = match.first
    return compounds


@cython.cfunc
def _is_one_expression(left: Bunsetsu, right: Bunsetsu) -> cython.bint:
    """Whether a boundary runs through a name or a number, or parts it from what qualifies it."""
    if left.tail or left.comma or left.full_stop or not left.content.is_noun:
        return False
    if left.content.pos == "接頭辞" or right.first.pos == "接尾辞":
        return True
    ending: Word = left.words[-1]
    if ending.kind == "括弧閉" or right.words[0] is not right.first:
        return False
    if left.content.is_number or (
        right.first.is_number
        and (left.content.kind != "副詞可能" or left.content.has("before-number"))
    ):
        return right.first.is_noun
    if left.has_number and right.content_index == 0 and right.first.has("after-number"):
        return True
    if ending.surface == "・":
        return _is_foreign(left.content) and _is_foreign(right.first)
    return right.first.is_noun and not (left.has_number or left.content.kind == "副詞可能")


@cython.cfunc
def _is_foreign(word: Word) -> cython.bint:
    return word.is_latin or "ァ" <= word.surface[0] <= "ヺ"
