"""Real and generated text for the tests."""

from functools import cache

from hypothesis import strategies as st

from shorten.model.folder import Model
from tests.shared import ROOT, SHARED

ARTICLES = (ROOT / "data/articles.txt").read_text(encoding="utf-8").splitlines()
bundled_model = cache(Model)

_PROSE = "政府 東京 大学 新しい 法案 発表 した する ない 可能性 3 日 午後 約 人 NHK によると という こと は が を に の で と も て 、"
# Normalising lengthens or shortens these, or they are several code points that must not part.
_ODD = ["ｶﾞｽ", "ﾊﾟﾝ", "㈱", "㍿", "…", "１２", "か\u3099", "葛\U000e0100", "👨\u200d👩\u200d👧", "🇯🇵", " ", "\u3000", "\0"]  # fmt: skip
pieces = st.sampled_from(_PROSE.split()) | st.sampled_from(_ODD + list("「」『』（）()・"))


def sentences(longest):
    return st.lists(pieces, min_size=3, max_size=longest).map(lambda each: "".join(each) + "。")


def shared_articles():
    return (SHARED / "articles.txt").read_text(encoding="utf-8").splitlines()


def offsets_of(spans):
    return [offset for start, end in spans for offset in range(start, end)]
