"""A phrase: the bunsetsu that stand or fall together, and the part that they play."""

from __future__ import annotations

from zlib import crc32

import cython
from cython.cimports.shorten.text.roles import Role

from shorten.text.bunsetsu import Bunsetsu
from shorten.text.lexicon import Match
from shorten.text.roles import ROLE_NAMES
from shorten.text.word import Word, has_cue

_ROLE_IDS: list[int] = cython.declare(list, [crc32(name.encode()) for name in ROLE_NAMES])


@cython.cclass
class Phrase(Bunsetsu):
    """A node of the tree that the guards read. `head` and `rival` index phrases.

    `cues` has the word lists that match anywhere in it, `content_cues` those that match its
    content word. Its subtree runs from phrase `leftmost` to itself, and `root` is the last phrase
    of its sentence, which inside a quotation is the inner one.
    """

    def place(self, index: cython.int, first_word: cython.int) -> None:
        """Make it this node of a tree."""
        self.index = self.leftmost = self.root = index
        self.first_word = first_word
        self.children: list[Phrase] = []
        self.cues = self.content_cues = 0
        self.play(Role.ROOT)

    def play(self, role: Role) -> None:
        self.role = role
        number: cython.Py_ssize_t = role
        self.role_id = _ROLE_IDS[number]
        self.is_subject = role in (Role.TOPIC, Role.SUBJECT)

    def has(self, cue: str) -> cython.bint:
        return has_cue(self.cues, cue)

    def content_has(self, cue: str) -> cython.bint:
        return has_cue(self.content_cues, cue)

    def take_in(self, match: Match) -> None:
        self.cues |= match.cues
        if match.first <= self.first_word + self.content_index <= match.last:
            self.content_cues |= match.cues

    def read_cues(self) -> None:
        """Once it has taken in its matches."""
        self.is_time = not self.is_predicate and self.content_has("time")
        self.is_negated = self.is_conditional = self.takes_agent = False
        for index in range(self.compound or len(self.words)):
            word = self.words[index]
            if word.conjugates:
                self.is_negated |= word.has("negation")
                # With a passive, a causative or もらう, に marks who really acts.
                self.takes_agent |= word.has("voice")
                self.is_conditional = self.is_conditional or word.form == "仮定形"
        if self.is_conditional and self.is_negated and self.last.surface not in ("ば", "なら"):
            self.is_conditional = self.is_negated = False  # なければならない is a duty

    def after_content(self) -> cython.int:
        """The index of the word after the content word and the brackets that close on it."""
        index: cython.int = self.content_index + 1
        while index < len(self.words) and self.words[index].closes:
            index += 1
        return index

    def role_under(self, head: Phrase) -> Role:
        """The grammatical part that this phrase plays for its head."""
        particle = self.last.surface
        if self.has("source"):
            return Role.SOURCE
        if self.compound:
            if self.is_predicate and self.words[self.compound].surface == "と":
                return Role.CLAUSE if self.comma and not self.is_adnominal else Role.QUOTE
            if self.is_adnominal and particle != "と":
                return Role.GENITIVE
            return Role.FRAME if particle == "は" else Role.OBLIQUE
        if (
            self.tail.endswith("ように")
            and self.tail != "のように"
            and self.index + 1 == head.index
        ):
            return Role.QUOTE
        if self.last.is_particle or particle in ("に", "で"):
            return _particle_role(self, head)
        if self.content.is_conjunction and len(self.words) <= 2:
            return Role.CONNECTIVE
        if self.content.is_determiner:
            return Role.GENITIVE
        if particle == "よう":
            return Role.QUOTE  # 妨害しないよう|求めた
        if self.is_predicate:
            if self.is_adnominal:
                return Role.RELATIVE
            return Role.ADVERB if self.content.pos == "形容詞" and not self.comma else Role.CLAUSE
        if self.content.pos == "副詞":
            return Role.ADVERB
        if self.is_time:
            return Role.TIME
        if self.content.is_adverbial and (self.comma or head.is_predicate):
            return Role.OBLIQUE
        for child in self.children:
            if child.role in (Role.SUBJECT, Role.OBJECT, Role.TOPIC):
                return Role.CLAUSE  # 北海道を|横断、
        return Role.CONJUNCT if self.comma or self.has("and") or self.has("or") else Role.BARE


def new_phrase(
    words: list[Word], start: cython.int, end: cython.int, compound: cython.int
) -> Phrase:
    """Not a constructor, since a subclass's is called as slowly as one in Python."""
    phrase: Phrase = Phrase.__new__(Phrase)
    phrase._read(words, start, end, compound)
    return phrase


@cython.cfunc
def _opens_remark(phrase: Phrase) -> cython.bint:
    """実は and 要は are no topics, unless something modifies them: 柿の|実は."""
    return phrase.content.surface in ("実", "じつ", "要") and not phrase.children


@cython.cfunc
def _particle_role(phrase: Phrase, head: Phrase) -> Role:
    tail = phrase.tail
    particle = phrase.last.surface
    if particle == "は":
        if tail == "は" and phrase.first is phrase.content and _opens_remark(phrase):
            return Role.CONNECTIVE
        if tail in ("は", "とは", "などは", "だけは", "のみは") or tail.endswith(("のは", "かは")):
            return Role.TOPIC
        return Role.FRAME
    if particle == "が":
        follows_predicate = phrase.is_predicate and not tail[:-1].endswith(("の", "か"))
        return Role.CLAUSE if follows_predicate else Role.SUBJECT
    if particle == "を":
        return Role.OBJECT
    if particle == "の":
        return (
            Role.CLAUSE
            if phrase.content.lemma == "もの" and (phrase.comma or head.is_predicate)
            else Role.GENITIVE
        )
    if particle in ("も", "さえ", "すら", "こそ", "しか"):
        if tail.endswith(("にも", "へも", "にしか")):
            return Role.GOAL
        if tail.endswith("とも"):
            return Role.QUOTE
        if phrase.is_predicate and not tail.endswith(("のも", "かも")):
            return Role.CLAUSE
        return Role.OBLIQUE if tail.endswith(("でも", "からも", "よりも")) else Role.SUBJECT
    if tail == "って" and phrase.comma and not (phrase.is_predicate or phrase.closes):
        return Role.TOPIC  # in speech
    if particle in ("と", "か", "って"):
        return Role.QUOTE if phrase.is_predicate or phrase.closes else Role.PARTNER
    if particle in ("に", "へ"):
        if phrase.content.pos in ("形状詞", "副詞") or phrase.content.kind == "形状詞的":
            return Role.ADVERB
        return Role.TIME if phrase.is_time else Role.GOAL
    if particle in ("や", "とか") or (particle == "など" and not head.is_predicate):
        return Role.CONJUNCT
    if phrase.is_predicate and not (particle == "で" and len(tail) == 1 and not phrase.comma):
        return Role.CLAUSE
    return Role.BARE if particle == "など" and not phrase.comma else Role.OBLIQUE
