"""A phrase: the bunsetsu that stand or fall together, and the part that they play."""

from __future__ import annotations

import cython

from shorten.text.bunsetsu import Bunsetsu
from shorten.text.lexicon import Match
from shorten.text.word import Word


class Phrase(Bunsetsu):
    """A node of the tree that the guards read. `head` and `rival` index phrases.

    `cues` names the word lists that match anywhere in it, `content_cues` those that match its
    content word. Its subtree runs from phrase `leftmost` to itself, and `root` is the last phrase
    of its sentence, which inside a quotation is the inner one.
    """

    def __init__(
        self,
        words: list[Word],
        start: cython.int,
        end: cython.int,
        compound: cython.int,
        index: cython.int,
        first_word: cython.int,
    ) -> None:
        Bunsetsu.__init__(self, words, start, end, compound)
        self.compound = compound
        self.index = self.leftmost = self.root = index
        self.first_word = first_word
        self.children: list[Phrase] = []
        self.cues: set[str] = set()
        self.content_cues: set[str] = set()
        self.role = "root"

    def read_cues(self, matches: list[Match]) -> None:
        """Take in the matches that begin in this phrase."""
        content: cython.int = self.first_word + self.content_index
        for match in matches:
            self.cues.update(match.cues)
            if match.first <= content <= match.last:
                self.content_cues.update(match.cues)
        self.is_time = "time" in self.content_cues and not self.is_predicate
        self.is_negated = self.is_conditional = False
        word: Word
        for word in self.words[: self.compound or len(self.words)]:
            if word.conjugates:
                self.is_negated |= word.has("negation")
                self.is_conditional |= word.form == "仮定形"
        if self.is_conditional and self.is_negated and self.last.surface not in ("ば", "なら"):
            self.is_conditional = self.is_negated = False  # なければならない is a duty

    def role_under(self, head: Phrase) -> str:
        """The grammatical part that this phrase plays for its head."""
        particle = self.last.surface
        if "source" in self.cues:
            return "source"
        if self.compound:
            if self.is_predicate and self.words[self.compound].surface == "と":
                return "clause" if self.comma and not self.is_adnominal else "quote"
            if self.is_adnominal and particle != "と":
                return "genitive"
            return "frame" if particle == "は" else "oblique"
        if self.tail.endswith("ように") and self.index + 1 == head.index:
            return "quote"
        if self.last.pos == "助詞" or particle in ("に", "で"):
            return _particle_role(self, head)
        if self.content.pos == "接続詞" and len(self.words) <= 2:
            return "connective"
        if self.content.pos == "連体詞":
            return "genitive"
        if particle == "よう":
            return "quote"  # 妨害しないよう|求めた
        if self.is_predicate:
            if self.is_adnominal:
                return "relative"
            return "adverb" if self.content.pos == "形容詞" and not self.comma else "clause"
        if self.content.pos == "副詞":
            return "adverb"
        if self.is_time:
            return "time"
        if self.content.kind == "副詞可能" and (self.comma or head.is_predicate):
            return "oblique"
        for child in self.children:
            if child.role in ("subject", "object", "topic"):
                return "clause"  # 北海道を|横断、
        return "conjunct" if self.comma or "and" in self.cues or "or" in self.cues else "bare"


@cython.cfunc
def _particle_role(phrase: Phrase, head: Phrase) -> str:
    tail = phrase.tail
    particle = phrase.last.surface
    follows_predicate: cython.bint = phrase.is_predicate and not tail[:-1].endswith(("の", "か"))
    if particle == "は":
        if tail in ("は", "とは", "などは", "だけは", "のみは") or tail.endswith(("のは", "かは")):
            return "topic"
        return "frame"
    if particle == "が":
        return "clause" if follows_predicate else "subject"
    if particle == "を":
        return "object"
    if particle == "の":
        return (
            "clause"
            if phrase.content.lemma == "もの" and (phrase.comma or head.is_predicate)
            else "genitive"
        )
    if particle in ("も", "さえ", "すら", "こそ", "しか"):
        if tail.endswith(("にも", "へも", "にしか")):
            return "goal"
        if tail.endswith("とも"):
            return "quote"
        if phrase.is_predicate and not tail.endswith(("のも", "かも")):
            return "clause"
        return "oblique" if tail.endswith(("でも", "からも", "よりも")) else "subject"
    if particle in ("と", "か", "って"):
        return "quote" if phrase.is_predicate or phrase.closes else "partner"
    if particle in ("に", "へ"):
        if phrase.content.pos in ("形状詞", "副詞") or phrase.content.kind == "形状詞的":
            return "adverb"
        return "time" if phrase.is_time else "goal"
    if particle in ("や", "とか") or (particle == "など" and not head.is_predicate):
        return "conjunct"
    if phrase.is_predicate and not (particle == "で" and len(tail) == 1 and not phrase.comma):
        return "clause"
    return "bare" if particle == "など" and not phrase.comma else "oblique"
