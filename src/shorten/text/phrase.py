"""A phrase: the bunsetsu that stand or fall together, and the part that they play."""

from __future__ import annotations

from zlib import crc32

import cython

from shorten.text.bunsetsu import Bunsetsu
from shorten.text.lexicon import Match, joined_cues
from shorten.text.word import Word

ROLES = {
    "root": "the last phrase of a sentence, or of a sentence inside a quotation",
    "topic": "政府は",
    "subject": "政府が, 政府も",
    "object": "法案を",
    "goal": "国会に, 国会へ",
    "partner": "野党と",
    "quote": "述べたと, 急ぐよう",
    "frame": "国会では, 法案については",
    "oblique": "国会で, 国会から, 法案について",
    "source": "新聞によると",
    "time": "3日, 3日に",
    "genitive": "政府の, この, 政府による",
    "relative": "提出した, 新しい",
    "clause": "提出し、 提出したが、",
    "adverb": "再び, 正式に",
    "connective": "しかし",
    "conjunct": "政府や, 政府、",
    "bare": "a noun with no particle",
}
_ROLE_IDS: dict[str, int] = cython.declare(dict, {role: crc32(role.encode()) for role in ROLES})
_ROOT_ID: int = cython.declare(cython.uint, _ROLE_IDS["root"])
_NO_CUES: frozenset[str] = cython.declare(frozenset, frozenset())


class Phrase(Bunsetsu):
    """A node of the tree that the guards read. `head` and `rival` index phrases.

    `cues` names the word lists that match anywhere in it, `content_cues` those that match its
    content word. Its subtree runs from phrase `leftmost` to itself, and `root` is the last phrase
    of its sentence, which inside a quotation is the inner one.
    """

    def place(self, index: cython.int, first_word: cython.int) -> None:
        """Make it this node of a tree."""
        self.index = self.leftmost = self.root = index
        self.first_word = first_word
        self.children: list[Phrase] = []
        self.cues = self.content_cues = _NO_CUES
        self.role, self.role_id = "root", _ROOT_ID

    def play(self, role: str) -> None:
        self.role = role
        self.role_id = _ROLE_IDS[role]
        self.is_subject = role in ("topic", "subject")

    def take_in(self, match: Match) -> None:
        self.cues = joined_cues(self.cues, match.cues)
        if match.first <= self.first_word + self.content_index <= match.last:
            self.content_cues = joined_cues(self.content_cues, match.cues)

    def read_cues(self) -> None:
        """Once it has taken in its matches."""
        self.is_time = not self.is_predicate and "time" in self.content_cues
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
        if (
            self.tail.endswith("ように")
            and self.tail != "のように"
            and self.index + 1 == head.index
        ):
            return "quote"
        if self.last.pos == "助詞" or particle in ("に", "で"):
            return _particle_role(self, head)
        if self.content.is_conjunction and len(self.words) <= 2:
            return "connective"
        if self.content.is_determiner:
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


def new_phrase(
    words: list[Word], start: cython.int, end: cython.int, compound: cython.int
) -> Phrase:
    """Not a constructor, since a subclass's is called as slowly as one in Python."""
    phrase: Phrase = Phrase.__new__(Phrase)
    phrase._read(words, start, end, compound)
    phrase.compound = compound
    return phrase


@cython.cfunc
def _particle_role(phrase: Phrase, head: Phrase) -> str:
    tail = phrase.tail
    particle = phrase.last.surface
    if particle == "は":
        if tail in ("は", "とは", "などは", "だけは", "のみは") or tail.endswith(("のは", "かは")):
            return "topic"
        return "frame"
    if particle == "が":
        follows_predicate = phrase.is_predicate and not tail[:-1].endswith(("の", "か"))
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
    if tail == "って" and phrase.comma and not (phrase.is_predicate or phrase.closes):
        return "topic"  # in speech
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
