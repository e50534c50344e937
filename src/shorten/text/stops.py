"""Decide from the characters around it whether a mark ends a sentence."""

import re

from shorten.text.patterns import deferred

FULL_STOPS = "。｡"
PERIODS = "．."
MARKS = FULL_STOPS + PERIODS + "！？!?‼⁇⁈⁉"

_SPACE = r"[^\S\n]{0,3}"
_NO_KANA = "(?![ぁ-ゖ])"
_LATIN = "A-Za-zＡ-Ｚａ-ｚÀ-ÖØ-öø-ɏ"
_DIGIT = "0-9０-９"
_KATAKANA = "ァ-ヺーｦ-ﾟ"
_NUMERAL = "〇一二三四五六七八九十"

# What takes a whole sentence as its argument, and so may follow any mark: 行く。と言った.
_QUOTATIVE = (
    r"(?!とは(?:言|いえ|いうもの)|という(?:の[はも]|わけ|訳|ことは|より)|と(?:なると|すると|すれば"
    r"|いっても|言っても|同時に|ある[一-鿿ァ-ヺ]))"
    rf"(?:[、，,]|を|って|など|と(?:{_NO_KANA}|の|い[うっいわえ]|あ[るりっ]|し(?:て|た|、)|され|する"
    rf"|な[っるり]|[もはで]{_NO_KANA}))"
)
# What follows a noun, and so a name that ends in a mark: モーニング娘。の新曲.
_PARTICLE = (
    rf"(?:[のがはもやへにでとら]|から|まで|より(?=[も、])|だけ|のみ|こと|さん|たち|ら[のがはもにと]){{1,2}}"
    rf"[のはも]?(?:{_NO_KANA}|[こそあど]の|[おご]{_NO_KANA})"
    r"|の(?![ちぞどびべろん])|に(?:つい|よ[るりっれ]|お[いけ]|と[っり]|な[っるり])"
    r"|で(?:あ[るっり]|す(?!から|が|ので)|した)|だ(?:った|[。と])|さん|[・･]"
)
# Conjunctions that are spelt like particles.
_CONJUNCTION = r"(?:が|で|でも|では)[、，,]|とは言|もはや|ともに|も[との]|ことに|はで|にも関"
# After a closing bracket nearly any kana carries on, except the words that open sentences.
_OPENING_WORD = (
    r"[こそあど](?:[のれうこん]|ちら)|そし|しかし|また|ただ|だが|だから|ところ[がで]|なお|さらに"
    r"|つまり|すると|やがて|もし|もう|まず|なぜ|いま|かつて|ある|でも[、，]"
)

_AFTER_PREDICATE = deferred(rf"{_SPACE}(?:{_QUOTATIVE})")
_AFTER_NAME = deferred(rf"{_SPACE}(?:{_QUOTATIVE})|(?!{_CONJUNCTION})(?:{_PARTICLE})")
_AFTER_BRACKET = deferred(
    rf"{_SPACE}(?:(?!{_OPENING_WORD})[ぁ-ゖ]|[、，,・･…‥―—{MARKS}]|等|旨|及び|又は)"
)
# Yahoo!ニュース, Hey! Say! JUMP, 1570?年, ハロー!プロジェクト, and the query of a URL.
_INSIDE_NAME = deferred(
    rf"(?<=[{_LATIN}])[!！]{{1,2}}(?![{MARKS}]|\u3000[^{_LATIN}])"
    rf"|(?<=[{_DIGIT}年)）])[?？][-‐–~〜～年頃]"
    rf"|(?<=[{_KATAKANA}])[!！]{{1,2}}[{_KATAKANA}]"
    rf"|(?<=[!-~／＃{_LATIN}{_DIGIT}])[!?！？]+[#-'*-~／{_LATIN}{_DIGIT}]"
    r"|\?[A-Za-z_]{1,30}="
)
# 3.5, example.com, 三．五, 打率．３００, .NET, and an ellipsis.
_INSIDE_TOKEN = deferred(
    rf"(?<=[!-'*-\\^-~／{_LATIN}{_DIGIT}])[.．][#-'*-~{_LATIN}{_DIGIT}]"
    rf"|(?<=[{_NUMERAL}])[.．][{_NUMERAL}]"
    rf"|(?<![たるすだいんう)）」\]])\.[A-Za-z0-9]|(?<=[率はがのを])．[{_LATIN}{_DIGIT}]"
    r"|\.(?:[a-z]|[0-9]{3}(?![0-9年]))|[.．]{2}"
)
# What a period shortens or numbers: Ｕ．Ｓ．, Inc., １．はじめに.
_ABBREVIATION = deferred(
    rf"(?:(?<![{_LATIN}{_DIGIT}])(?:[{_LATIN}]|Mrs?|Ms|Dr|Prof|St|Mt|Jr|Sr|Inc|Corp|Co|Ltd|Bros|No"
    rf"|Vol|Ver|Fig|Ph|vs|etc|al|cf|pp|feat)|(?:^|(?<=[\s.．。、，,:：]))[{_DIGIT}{_NUMERAL}]{{1,2}})\Z",
    re.IGNORECASE,
)
_IN_URL = deferred(r"://(?:(?![ぁ-ゖ])[^\s。、，．「」（）]|(?<![A-Za-z0-9])[ぁ-ゖ])*\Z")
_URL_REACH = 200
# Forms that end a sentence and cannot modify a noun.
_FINAL_FORM = deferred(r"(?:[でま]す|[でま]した|ません|ください|[^んい]だ|だろう|しょう|[ねよ])\Z")
_LOOKS_BACK = deferred(rf"{_SPACE}(?:[そこ]う|そんな|こんな)")
_MAX_SLOGAN_CHARS = 15

# The marks that casual writing puts in place of a full stop.
_FACES = "\U0001f600-\U0001f64f\U0001f910-\U0001f92f\U0001f970-\U0001f97a☺💦"
_EMOJI = "\U0001f000-\U0001faff☀-➿⬆⭐"
ASIDE_LETTERS = "苦爆微笑泣汗涙怒照ωД"  # the only letters and digits that one may begin with
_ASIDE = (
    r"[（(](?:[苦爆微]?笑い?|[泣汗涙怒照爆]"
    r"|[^()（）\w]{0,4}[\^´｀∀ωД▽≧;＾][\W_ωДoｏTm]{0,8}?)[）)]"
)
_LAUGH = "(?<=[ぁ-ゖーwｗ])[wｗ](?![a-vx-z.A-Z0-9])"
_CASUAL = rf"(?:[{_EMOJI}…‥][\ufe0f\u200d]{{0,2}}|{_ASIDE}|{_LAUGH})"
_CASUAL_RUN = deferred(rf"{_CASUAL}(?:{_CASUAL}|[！？!?]){{0,60}}")
_CASUAL_TAIL = deferred(rf"{_CASUAL}\Z")
_HAS_FEELING = deferred(rf"[{_FACES}]|{_ASIDE}")
_PLAIN_ENDING = deferred(r"(?:[ただるいうくすんよねなわぞかさ]|けど)[ぁぃぅぇぉっー〜～]{0,3}\Z")
_CLEAR_ENDING = deferred(
    r"(?:[でま]す|[しっ]た|ません|[さなたし]い|んだ|[ょろ]う|[よね]|かな)[ぁぇっー〜～]{0,3}\Z"
)
_CARRIES_ON = deferred(rf"{_SPACE}[、，,{MARKS}」』）)]")
# The end of an English sentence that shares its line with Japanese ones.
_FOREIGN_CLAUSE = deferred(r"[a-z,] [a-z]+ [A-Za-z0-9]+\Z")


def is_hiragana(char: str) -> bool:
    return "ぁ" <= char <= "ゖ"


def continues_after_bracket(line: str, position: int) -> bool:
    """Whether the text at `position` carries on from the closing bracket before it: 。」と."""
    return _AFTER_BRACKET.match(line, position) is not None


def is_unmarked_speech(line: str, opener: int, end: int) -> bool:
    """Whether the quotation line[opener:end] is a sentence, though it has no mark of its own.

    Newspapers leave out the 。 before 」, but 「誰でも使える」システム is only a modifier.
    """
    if not is_hiragana(line[end - 2]):
        return False
    if _LOOKS_BACK.match(line, end) or "。" in line[opener:end]:
        return True
    return end - opener > _MAX_SLOGAN_CHARS and bool(_FINAL_FORM.search(line, end - 5, end - 1))


def continues_after_name(line: str, position: int) -> bool:
    """Whether a particle that cannot start a sentence stands at `position`."""
    return _AFTER_NAME.match(line, position) is not None


def ends_sentence(line: str, start: int, end: int, has_full_stops: bool) -> bool:
    """Whether the run of marks line[start:end] ends a sentence.

    In a line that `has_full_stops` (。), a period counts only after kana.
    """
    mark = line[start]
    after_kana = is_hiragana(line[start - 1 : start])
    if line[end - 1] in FULL_STOPS:
        follower = _AFTER_PREDICATE if after_kana else _AFTER_NAME
        return not follower.match(line, end)
    if mark < "\x80" and line[end : end + 1].strip() and _is_in_url(line, start):
        return False
    if mark not in PERIODS:
        return not _INSIDE_NAME.match(line, start) and not _AFTER_NAME.match(line, end)
    if _INSIDE_TOKEN.match(line, start):
        return False
    if after_kana:
        return not _AFTER_PREDICATE.match(line, end)
    before_space = line[end : end + 1] == " "
    ends_foreign = before_space and _FOREIGN_CLAUSE.search(line, max(0, start - 40), start)
    if has_full_stops and line[start - 1 : start] not in "）)」" and not ends_foreign:
        return False
    abbreviation = _ABBREVIATION.search(line, max(0, start - 4), start)
    return not abbreviation and not _AFTER_NAME.match(line, end)


def casual_end(line: str, start: int) -> int:
    """Where the sentence ends if casual marks (☆, （笑）, an emoji) at `start` close it, or 0."""
    run = _CASUAL_RUN.match(line, start) if start else None
    if run is None or _CARRIES_ON.match(line, run.end()):
        return 0
    end, reach = run.end(), max(0, start - 6)
    if _CLEAR_ENDING.search(line, reach, start) and not line.startswith("い", start - 1):
        return 0 if _AFTER_PREDICATE.match(line, end) else end
    if _AFTER_NAME.match(line, end):
        return 0
    if _HAS_FEELING.search(run[0]) or _CLEAR_ENDING.search(line, reach, start):
        return end
    # Between kana, a star is as likely to be a part of a name.
    plain_ending = _PLAIN_ENDING.search(line, reach, start)
    return end if plain_ending and not _AFTER_BRACKET.match(line, end) else 0


def casual_run_end(line: str, start: int) -> int:
    """The end of the faces and the like that follow a mark, as in ！😊, or `start` if none do."""
    run = _CASUAL_RUN.match(line, start)
    if run is None or (line[start - 1] in FULL_STOPS + PERIODS and not _HAS_FEELING.search(run[0])):
        return start  # 。★ opens the next item
    return run.end()


def ends_casually(sentence: str) -> bool:
    return _CASUAL_TAIL.search(sentence, max(0, len(sentence) - 16)) is not None


def _is_in_url(line: str, position: int) -> bool:
    scheme = line.rfind("://", max(0, position - _URL_REACH), position)
    return scheme >= 0 and _IN_URL.search(line, scheme, position) is not None
