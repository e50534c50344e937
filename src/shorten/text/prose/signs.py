"""Quick looks at a text, which spare ordinary prose the long patterns for structure."""

import cython

_LONGEST_NUMBER = cython.declare(cython.const[cython.int], 3)
_LONGEST_LABEL = cython.declare(cython.const[cython.int], 70)


def may_have_structure(text: str) -> cython.bint:
    """Every kind of structure but a prefix has one of these signs."""
    previous: cython.Py_UCS4 = " "
    for char in text:
        if char in "\n\r\t\"#$&'*,/;<=@[\\_`{|~｜《［" or char == previous == "w":
            return True
        previous = char
    return False


def may_have_prefix(text: str, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> cython.bint:
    """False for most lines that open with a kana or a kanji, perhaps after some digits."""
    if start < end and text[start] in "「『":
        return False
    first: cython.Py_ssize_t = start
    while first < end and "0" <= text[first] <= "9":
        first += 1
    if first == end or not _is_kana_or_kanji(text[first]):
        return True
    for position in range(start + 1, min(start + 1 + _LONGEST_LABEL, end)):
        char = text[position]
        if char in ":：＞>" or char.isspace():
            return True
        if position <= start + _LONGEST_NUMBER and (
            char in ")）.．" or (char == "、" and text[position - 1].isnumeric())
        ):
            return True
    while text[end - 1].isspace():
        end -= 1
    return text[end - 1] == "」"  # a speaker and a quotation


def ends_in_kana_and_stop(text: str, end: cython.Py_ssize_t) -> cython.bint:
    """Then the sentence before `end` is surely Japanese prose."""
    return text[end - 1] == "。" and "ぁ" <= text[end - 2] <= "ゖ"


@cython.cfunc
def _is_kana_or_kanji(char: cython.Py_UCS4) -> cython.bint:
    return "一" <= char <= "鿿" or "ぁ" <= char <= "ゖ" or "ァ" <= char <= "ヺ"
