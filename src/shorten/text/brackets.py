"""Pair the brackets and quotation marks of a line, in either width."""

import cython

from shorten.text.patterns import deferred

# (openers, closers). Straight and single quotes are also inch marks and apostrophes.
_KINDS = (
    ("「｢", "」｣"),
    ("『", "』"),
    ("“〝", "”〟〞"),
    ("（(", "）)"),
    ("［[", "］]"),
    ("【", "】"),
    ("〔", "〕"),
    ("｛{", "｝}"),
    ("〈\u2329", "〉\u232a"),
    ("《", "》"),
)
OPENERS = "".join([openers for openers, _ in _KINDS])
CLOSERS = "".join([closers for _, closers in _KINDS])
QUOTE_OPENERS = "「｢『“〝"

# A pair that holds a full stop and is longer than this is taken for two strays.
MAX_ASIDE_CHARS = 300

# What stands before a ） that closes nothing: a list item's label (手順は1）洗う), or a smiley.
_NEEDS_NO_OPENER = deferred(
    r"(?:(?<=[\s▁、，,。｡：:「『ぁ-ん])(?:[0-9０-９]{1,2}|[a-zａ-ｚA-ZＡ-Ｚア-コ①-⑳]|注[0-9０-９]?)"
    r"|[:;：；]-?)\Z"
)


def _build_roles() -> bytes:
    """For a bracket, twice its kind's number from 1, plus one for a closer. 1 for an end."""
    roles = bytearray(0x10000)
    for char in "。｡．.\r\n":
        roles[ord(char)] = 1
    for number, (openers, closers) in enumerate(_KINDS, 1):
        for char in openers:
            roles[ord(char)] = 2 * number
        for char in closers:
            roles[ord(char)] = 2 * number + 1
    return bytes(roles)


_roles = cython.declare(bytes, _build_roles())


def bracket_pairs(text: str) -> list[tuple[int, int]]:
    """(opener's index, closer's index) of each pair: sorted, nested, and within one line."""
    pairs: list[tuple[int, int]] = []
    waiting: list[int] = []
    waiting_by_role: dict[int, list[int]] = {}
    last_stop: cython.Py_ssize_t = -1
    index: cython.Py_ssize_t
    opener: cython.Py_ssize_t
    code: cython.int
    role: cython.int
    char: cython.Py_UCS4
    for index, char in enumerate(text):
        code = ord(char)
        role = _roles[code] if code < 0x10000 else 0
        if role == 0:
            continue
        if role == 1:
            if char in "\r\n":
                waiting.clear()
                waiting_by_role.clear()
            elif char in "。｡" or (index > 0 and "ぁ" <= text[index - 1] <= "ん"):
                last_stop = index
        elif role % 2 == 0:
            waiting.append(index)
            waiting_by_role.setdefault(role, []).append(index)
        elif waiting_by_role.get(role - 1):
            opener = waiting_by_role[role - 1][-1]
            if last_stop < opener or _may_hold_sentences(text, opener, index):
                pairs.append((opener, index))
                # Openers of other kinds that this pair holds stay unmatched.
                while waiting and waiting[-1] >= opener:
                    waiting_by_role[_roles[ord(text[waiting.pop()])]].pop()
    if len(pairs) > 1:
        pairs.sort()
    return pairs


def _may_hold_sentences(text: str, opener: int, closer: int) -> bool:
    """Whether brackets on either side of a full stop belong together."""
    if text[opener] in QUOTE_OPENERS:
        return True
    if closer - opener > MAX_ASIDE_CHARS:
        return False
    return text[closer] not in "）)" or not _NEEDS_NO_OPENER.search(text, closer - 2, closer)
