"""Tell which sentences only look like Japanese prose."""

from shorten.text.patterns import deferred
from shorten.text.prose.signs import ends_in_kana_and_stop
from shorten.text.sentences import has_japanese

_FEWEST_FOREIGN_WORDS = 3
_FEWEST_HANZI = 5

_QUOTED = deferred(r"[「『《“（(][^「『《“（(」』》”）)]*[」』》”）)]")
_HIRAGANA = deferred("[ぁ-ゖ]")
_KANA = deferred("[ぁ-ゖァ-ヺｦ-ﾝ]")
_HANZI = deferred("[一-鿿]+")
_INITIAL = deferred(r"(?<![^ ])[^\W\d_]")
# Common in Chinese, and absent from the few Japanese sentences that have no kana.
_CHINESE = deferred("[，是們這於與說沒會對為將從嗎呢很我她]|(?<![目公私])的|(?<![終完修満])了")
_SPACED_OUT = deferred(r"(?:[^ -~\u3000][ \u3000]){6}")
_VERB_ENDING = deferred(r"(?:[るただすうくんぬむつぶぐ]|[なしたよ多高]い)[)）」]?\.\Z")


def is_left_alone(text: str, start: int, end: int, has_full_stops: bool) -> bool:
    """Whether a sentence with Japanese characters is foreign, spaced out or a heading."""
    if ends_in_kana_and_stop(text, end):
        return False
    sentence = text[start:end]
    if not has_japanese(sentence):
        return False
    is_whole_line = text[start - 1 : start] in "\r\n" and text[end : end + 1] in "\r\n"
    if is_whole_line and _is_heading(sentence, has_full_stops):
        return True
    return _is_spaced_out(sentence) or _is_foreign(sentence)


def _is_heading(line: str, has_full_stops: bool) -> bool:
    """wikiextractor adds a period to each heading. Some papers end their sentences so too."""
    return line.endswith(".") and (has_full_stops or not _VERB_ENDING.search(line[-4:]))


def _is_spaced_out(sentence: str) -> bool:
    spaces = sentence.count(" ") + sentence.count("\u3000")
    return spaces > len(sentence) / 3 and _SPACED_OUT.search(sentence) is not None


def _is_foreign(sentence: str) -> bool:
    """Judged without what it quotes, unless the quotation is all of it."""
    own = _QUOTED.sub("", sentence)
    own = own if len(own) > _FEWEST_HANZI else sentence
    words = sum(not has_japanese(x) for x in _INITIAL.findall(own)) if " " in own else 0
    if words >= _FEWEST_FOREIGN_WORDS:
        hiragana = len(_HIRAGANA.findall(own))
        if hiragana == 0 or (words > hiragana / 2 and not has_japanese(own[-2:])):
            return True
    hanzi = "".join(_HANZI.findall(own))
    if len(hanzi) < _FEWEST_HANZI:
        return False
    # Simplified characters are not in the Japanese character set.
    simplified = len(hanzi) - len(hanzi.encode("cp932", "ignore")) // 2
    signs = simplified + len(_CHINESE.findall(own))
    if signs > 2 and signs > len(_HIRAGANA.findall(own)):
        return True
    return signs > 0 and not _KANA.search(own)
