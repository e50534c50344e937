"""Find where the prose of a line starts: after its markers, numbering, labels and times."""

from shorten.text.patterns import deferred
from shorten.text.prose.blocks import ATTRIBUTES
from shorten.text.prose.signs import may_have_prefix

_DIGITS = "[0-9０-９]{1,3}"
_NUMERAL = "[0-9０-９〇一二三四五六七八九十百]"
_ORDINAL = rf"(?:{_NUMERAL}{{1,3}}|[a-zA-Zａ-ｚＡ-Ｚア-ン]|[ivx]{{2,4}})"
_TIME = r"[0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?(?:[.,][0-9]{1,6})?(?:Z|[+-][0-9:]{4,5}| ?[AP]M)?"
_DATE = r"(?:[0-9]{4}[-/.])?[0-9]{1,2}[-/.][0-9]{1,2}(?:[(（].[)）])?"
# Characters that may open inline markup are left out, so that a prefix never halves a pair.
_NAME = r"[^\s、。，,！？!?:：「」『』()（）\[\]<>`*~{}|｜《$\\&]"
_PLAIN_NAME = rf"(?:(?![ぁ-ゖ]){_NAME}){{1,12}}(?:さん|くん|ちゃん)?"
_ROLE = r"(?: ?[(（][^()（）。]{1,30}[)）])?"
# A bracket that a particle follows is a part of its sentence: 【重要】と書かれた.
_NO_PARTICLE = r"(?!(?:[はがにのとへ]|から|には|とは)[^ぁ-ゖ、]|を|とい[うっ])"
# A figure that its counter or a particle follows is a part of its sentence too: 3 つの, 9:30 に.
_AFTER_COUNTER = (
    "[ぁ-ゖ、, 0-9(（]|未明|午[前後]|[早深][朝夜]|[朝夜夕昼間目余]|以[上下降]|[前後付][ぁ-ゖ、]"
)
_COUNTER = (
    f"つ|[個人件年月日時分秒回倍円台本枚歳名万億%](?:{_AFTER_COUNTER})|[にの][^ぁ-ゖ]|から|まで"
)
_THEN_SPACE = rf"(?=\s)(?! (?:{_COUNTER}))"
_BOLD = r"(?:\*\*|__|</?(?:b|strong)>)"

_MARKERS = (
    r"[\s\ufeff]+|[>＞]{2}[0-9０-９]+|[>＞]+",
    r"(?:#{1,6}|={1,6}|[-*+:;]|\*{3,6}|[－＊–—])(?=\s)|#{1,6}(?=[^\x00-\x7f])(?:\S{1,20}(?=\s))?",
    r"[-－](?![-0-9０-９.])|[―─]{2}",
    rf"[○◯〇◎●◆◇△▲]{_NAME}{{1,30}}{_ROLE}(?=\s)",  # a speaker in minutes
    rf"※{_DIGITS}(?=\s)|[・･•‣◦●○◯◎■□◆◇▼▽▲△▶▷►※★☆→⇒✓✔✅①-⒛❶-❿㉑-㉟]\ufe0f?",
)
_NUMBERING = (
    rf"{_DIGITS}(?:[-.．－]{_DIGITS}){{0,5}}(?:[.．](?![0-9０-９])|[)）]|{_THEN_SPACE})",
    rf"[(（]?{_ORDINAL}[)）]|{_NUMERAL}{{1,3}}、(?!{_NUMERAL})",
    rf"(?:{_ORDINAL}|[QAＱＡ問答]{_DIGITS})(?:[.．](?![0-9０-９A-Za-zＡ-Ｚァ-ヺ])|(?=\u3000))",
    rf"第{_NUMERAL}{{1,6}}[編部章節条項号](?:の{_NUMERAL}{{1,3}})?(?=\s)",
)
_STAMP = rf"(?:(?:{_DATE}[ T])?{_TIME}|{_DATE})"
# Chat logs put the speaker on either side of the time.
_TIMES = (
    rf"(?:{_STAMP}|\[{_STAMP}\]) {{1,2}}{_PLAIN_NAME}(?= [^ -~])",
    rf"(?:{_NAME}{{1,16}} {{1,2}})?{_STAMP}{_THEN_SPACE}",
)
_TAGS = (
    r"(?:Dialogue|Comment): ?(?:[^,]{0,80},){9}",  # ASS subtitles
    rf"(?:\[[^\[\]`]{{1,60}}\]){{1,4}}(?![\[(]){_NO_PARTICLE}[:：]?",
    r"(?:【[^【】]{1,60}】|［[^［］]{1,40}］|〔[^〔〕]{1,20}〕|[〈＜《][^〈〉＜＞《》]{1,20}[〉＞》]"
    rf"|[(（][^()（）。`*\[<]{{1,20}}[)）]|<(?![A-Za-z/])[^<>]{{1,20}}>){_NO_PARTICLE}[:：]?",
    rf"<v{ATTRIBUTES}>|<[\w.-]{{1,20}}>(?= )(?!.{{0,2000}}</)|[@＠][\w.-]{{1,30}}(?=\s)",
)
_LABELS = (
    rf"{_NAME}{{1,20}}(?:[ \u3000]{_NAME}{{1,12}})?{_ROLE} ?"
    r"(?!(?<=[0-9０-９])[:：][0-9０-９]|(?<=[!-~]):[!-~])(?:[:：＞]|>(?![!-~]))",
    rf"{_BOLD}[^*<。]{{1,40}}(?:{_BOLD} ?[:：]|[:：]{_BOLD})|`[^`]{{1,60}}` ?[:：]",
    rf"{_PLAIN_NAME}{_ROLE}(?=\u3000(?!(?<=[A-Za-zＡ-ｚ].)[A-Za-zＡ-ｚ０-９])|「[^「」]*」\s*\Z)",
)
_PART = "|".join(_TIMES + _TAGS + _MARKERS + _NUMBERING + _LABELS)
_PREFIX = deferred(f"(?:{_PART}){{1,16}}")


def prefix_end(text: str, start: int, end: int) -> int:
    """Where the prose begins in the line or cell `text[start:end]`."""
    match = may_have_prefix(text, start, end) and _PREFIX.match(text, start, end)
    return match.end() if match else start
