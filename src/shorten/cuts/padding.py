"""Fillers, light endings and function words that editors leave out, from a table of their cuts."""

from functools import cache
from pathlib import Path

import cython

from shorten.cuts.proposal import Proposal
from shorten.text.word import Word

PADDING_TABLE = Path(__file__).parent.parent / "data" / "padding.tsv"
# The same, written out, for what the labels have too little of: speech, politeness and pauses.
_FILLERS = PADDING_TABLE.with_name("fillers.tsv")
_STEM_STANDS_ALONE = ("上一段", "下一段", "助動詞-レル")


class Padding:
    """A row has what stands before, the spelling that goes, and what stands after. * is any."""

    def __init__(self, table: str) -> None:
        self._root: dict[str, object] = {}  # a trie of spellings, whose key "" has the surroundings
        for row in table.splitlines():
            before, spelling, after = row.split("\t")
            node: dict = self._root  # type: ignore[type-arg]
            for char in spelling:
                node = node.setdefault(char, {})
            node.setdefault("", set()).add((before, after))

    def propose(self, proposal: Proposal) -> None:
        start: cython.int
        end: cython.int
        for start, end in self.find(proposal.tree.text, proposal.tree.all_words):
            proposal.add_fine("padding", start, end)

    def find(self, text: str, words: list[Word]) -> list[tuple[int, int]]:
        found: list[tuple[int, int]] = []
        chars = list(text)
        index: cython.int = 0
        word_start: cython.int = 0
        for start in range(len(chars)):
            if start == word_start + words[index].length:
                index, word_start = index + 1, start
            node: dict | None = self._root  # type: ignore[type-arg]
            for last in range(start, len(chars)):
                node = node.get(chars[last])  # type: ignore[union-attr]
                if node is None:
                    break
                settings = node.get("")
                if settings is None:
                    continue
                before, after = surroundings(words, index, start - word_start, last + 1 - start)
                if (
                    (before, after) in settings
                    or (before, "*") in settings
                    or ("*", after) in settings
                ):
                    found.append((start, last + 1))
        return found


@cython.ccall
def surroundings(
    words: list[Word], index: cython.int, offset: cython.int, size: cython.int
) -> tuple[str, str]:
    """What stands on each side of `size` characters that begin `offset` into a word."""
    if offset:
        before = words[index].surface[:offset] + "~"
    else:
        before = ending_of(words[index - 1]) if index else "^"
    offset += size
    while index < len(words) and offset >= words[index].length:
        offset -= words[index].length
        index += 1
    if offset:
        return before, "~" + words[index].surface[offset:]
    return before, _opening(words[index]) if index < len(words) else "$"


@cython.ccall
def ending_of(word: Word) -> str:
    if word.form in ("終止形", "連体形"):
        return "終止形" if word.surface != "な" else "な"
    if word.conjugates:
        return "語幹" if word.tag.conjugation.startswith(_STEM_STANDS_ALONE) else word.surface[-1]
    if word.is_function or word.is_symbol:
        return word.surface
    if word.kind == "サ変可能":
        return word.kind
    if word.kind.startswith("助数詞") or word.surface in ("目", "ぶり", "以来", "初"):
        return "数量"
    return "名詞" if word.is_noun else word.pos


@cython.cfunc
def _opening(word: Word) -> str:
    if word.is_function or (word.is_symbol and word.kind != "括弧開"):
        return word.surface
    return "用言" if word.conjugates else "体言"


@cache
def bundled_padding() -> Padding:
    return Padding("".join([x.read_text(encoding="utf-8") for x in (PADDING_TABLE, _FILLERS)]))
