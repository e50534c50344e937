import subprocess
import sys

import regex
from hypothesis import given
from hypothesis import strategies as st

from shorten.text.graphemes import clusters

TRICKY = "あか\u3099ｶﾞ葛\U000e0100👨\u200d👩🏽🇯🇵\ufe0fe\u0301\u1100\u1161\u11a8가\u0600क्षำ \t\0"


def by_regex(text):
    return [match.span() for match in regex.finditer(r"\X", text) if len(match[0]) > 1]


@given(st.text(TRICKY, max_size=80))
def test_agrees_with_regex(text):
    assert clusters(text) == by_regex(text)


def test_no_joining_character_is_taken_for_an_ordinary_one():
    codes = [*range(0x20, 0x3400), *range(0xA000, 0xAC10), *range(0xD700, 0x10000)]
    text = "".join(f"가{chr(code)}あ" for code in codes)
    assert clusters(text) == by_regex(text)


def test_long_graphemes_and_long_runs_of_flags():
    assert clusters("あ" + "\u0301" * 1000 + "い") == [(0, 1001)]
    assert clusters("🇯🇵" * 20_000) == [(i, i + 2) for i in range(0, 40_000, 2)]


def test_ordinary_text_does_not_import_regex():
    code = (
        "import sys; from shorten.text.normalize import normalize;"
        "normalize('ＡＢＣ１２３、㈱𠮷野家…①é“ｱ”★'); sys.exit('regex' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
