"""A sentence as a tree of phrases."""

import cython
from cython.cimports.shorten.text.roles import Role

from shorten.text.brackets import bracket_pairs
from shorten.text.chunking import chunk, outside_parentheses
from shorten.text.heads import attach, mark_quotes
from shorten.text.joining import find_joints, is_one_expression, particle_start
from shorten.text.lexicon import Lexicon, Match
from shorten.text.network import Network
from shorten.text.phrase import Phrase, new_phrase
from shorten.text.word import Word

# A 「」 that holds fewer characters is a title or a term, not speech.
SHORTEST_QUOTATION = 15


@cython.no_gc
@cython.cclass
class Tree:
    """`words` and `starts` leave out parentheticals, `all_words` does not.

    `sealed` has the bracket pairs that nothing may be cut out of, and `matches` the entries of the
    word lists among `words`.
    """

    def __init__(
        self,
        boundaries: Network,
        heads: Network,
        lexicon: Lexicon,
        text: str,
        all_words: list[Word],
    ) -> None:
        self.text = text
        self.all_words = all_words
        self.pairs = pairs = bracket_pairs(text)
        self.lexicon = lexicon
        self.words, self.starts = outside_parentheses(text, all_words, pairs)
        self.sealed = [(a, b) for a, b in pairs if not _is_open_to_cuts(text, a, b)]
        chunks = chunk(text, self.words, self.starts, boundaries)
        mark_quotes(chunks, pairs)
        attach(chunks, heads)
        self.phrases: list[Phrase] = []
        self.matches = lexicon.find(self.words)
        self._build(chunks, self.matches)
        self._link()

    def start_of(self, phrase: Phrase, word: cython.int) -> cython.int:
        """Where a phrase's word begins. A parenthetical belongs to the word before it."""
        if word == 0:
            return phrase.start
        return phrase.end if word == len(phrase.words) else self.starts[phrase.first_word + word]

    def is_sealed(self, position: cython.int) -> cython.bint:
        """Whether the boundary before this character lies inside a title or a term."""
        opener: cython.int
        closer: cython.int
        for opener, closer in self.sealed:
            if opener < position <= closer:
                return True
        return False

    def _build(self, chunks: list[Phrase], matches: list[Match]) -> None:
        words: list[Word] = self.words
        joints = find_joints(words, matches)
        first_word: cython.int = 0
        end_word: cython.int = 0
        start: cython.int = 0
        first_match: cython.int = 0
        end_match: cython.int = 0
        for index in range(len(chunks)):
            each = chunks[index]
            each.phrase = len(self.phrases)
            end_word += len(each.words)
            if index + 1 < len(chunks) and (
                joints[end_word]
                or self.is_sealed(each.end)
                or is_one_expression(each, chunks[index + 1])
            ):
                continue
            compound: cython.int = 0
            for position in range(end_word - 1, first_word, -1):
                if joints[position] and (particle := particle_start(joints, position)):
                    compound = particle - first_word
                    break
                if words[position].is_content:
                    break
            phrase = each
            if compound or start != each.start:
                phrase = new_phrase(words[first_word:end_word], start, each.end, compound)
                phrase.head, phrase.rival = each.head, each.rival
                phrase.confidence, phrase.quote = each.confidence, each.quote
            phrase.place(len(self.phrases), first_word)
            # An entry such as 経て|初めて gives its cue to both its phrases.
            for number in range(first_match, end_match):
                if _carries(matches[number], first_word):
                    phrase.take_in(matches[number])
            first_match = end_match
            while end_match < len(matches) and matches[end_match].first < end_word:
                phrase.take_in(matches[end_match])
                end_match += 1
            phrase.read_cues()
            self.phrases.append(phrase)
            first_word, start = end_word, each.end
        if len(self.phrases) == len(chunks):
            return
        for phrase in self.phrases:
            if phrase.head >= 0:
                phrase.head = chunks[phrase.head].phrase
            if phrase.rival >= 0:
                phrase.rival = chunks[phrase.rival].phrase

    def _link(self) -> None:
        phrases = self.phrases
        dependents: list[Phrase] = phrases[:-1]
        for phrase in dependents:
            head = phrases[phrase.head]
            if not phrase.full_stop:
                phrase.play(phrase.role_under(head))
            head.children.append(phrase)
        for index in range(len(dependents) - 1, -1, -1):
            phrase = phrases[index]
            if not phrase.full_stop:
                head = phrases[phrase.head]
                phrase.root = head.index if head.quote < phrase.quote else head.root
        if phrases:
            _lift_topic(phrases)
        for phrase in dependents:
            head = phrases[phrase.head]
            head.leftmost = min(head.leftmost, phrase.leftmost)


@cython.cfunc
def _lift_topic(phrases: list[Phrase]) -> None:
    """In 「Aは、Xし、Yした」 A is also the subject of Y, and must outlive the clause Xし."""
    root = phrases[-1]
    for child in root.children:
        if child.is_subject and not child.is_time:
            return
    for topic in phrases:
        if topic.role == Role.TOPIC and topic.quote < 0 and not topic.is_time:
            break
    else:
        return
    clause = phrases[topic.head]
    while clause.role == Role.CLAUSE:
        clause = phrases[clause.head]
    if clause is root or (topic.rival == root.index and clause.role != Role.QUOTE):
        for earlier in phrases[: topic.index + 1]:
            if topic.index < earlier.head < root.index:
                phrases[earlier.head].children.remove(earlier)
                earlier.head, earlier.rival = root.index, -1
        root.children[:] = [each for each in phrases if each.head == root.index]


@cython.cfunc
def _carries(match: Match, first_word: cython.int) -> cython.bint:
    return match.last >= first_word and (match.has("condition") or match.has("exception"))


@cython.cfunc
def _is_open_to_cuts(text: str, opener: cython.int, closer: cython.int) -> cython.bint:
    if text[opener] == "(":
        return True
    return text[opener] in "「“〝" and closer - opener > SHORTEST_QUOTATION
