"""Decide from the characters around it whether a mark ends a sentence."""

import re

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

_after_predicate = re.compile(rf"{_SPACE}(?:{_QUOTATIVE})").match
_after_name = re.compile(rf"{_SPACE}(?:{_QUOTATIVE})|(?!{_CONJUNCTION})(?:{_PARTICLE})").match
_after_bracket = re.compile(
    rf"{_SPACE}(?:(?!{_OPENING_WORD})[ぁ-ゖ]|[、，,・･…‥―—{MARKS}]|等|旨|及び|又は)"
).match
# Yahoo!ニュース, Hey! Say! JUMP, 1570?年, ハロー!プロジェクト, and the query of a URL.
_inside_name = re.compile(
    rf"(?<=[{_LATIN}])[!！]{{1,2}}(?![{MARKS}]|\u3000[^{_LATIN}])"
    rf"|(?<=[{_DIGIT}年)）])[?？][-‐–~〜～年頃]"
    rf"|(?<=[{_KATAKANA}])[!！]{{1,2}}[{_KATAKANA}]"
    rf"|(?<=[!-~／＃{_LATIN}{_DIGIT}])[!?！？]+[#-'*-~／{_LATIN}{_DIGIT}]"
    r"|\?[A-Za-z_]{1,30}="
).match
# 3.5, example.com, 三．五, 打率．３００, .NET, and an ellipsis.
_inside_token = re.compile(
    rf"(?<=[!-'*-\\^-~／{_LATIN}{_DIGIT}])[.．][#-'*-~{_LATIN}{_DIGIT}]"
    rf"|(?<=[{_NUMERAL}])[.．][{_NUMERAL}]"
    rf"|(?<![たるすだいんう)）」\]])\.[A-Za-z0-9]|(?<=[率はがのを])．[{_LATIN}{_DIGIT}]"
    r"|\.(?:[a-z]|[0-9]{3}(?![0-9年]))|[.．]{2}"
).match
# What a period shortens or numbers: Ｕ．Ｓ．, Inc., １．はじめに.
_abbreviation = re.compile(
    rf"(?:(?<![{_LATIN}{_DIGIT}])(?:[{_LATIN}]|Mrs?|Ms|Dr|Prof|St|Mt|Jr|Sr|Inc|Corp|Co|Ltd|Bros|No"
    rf"|Vol|Ver|Fig|Ph|vs|etc|al|cf|pp|feat)|(?:^|(?<=[\s.．。、，,:：]))[{_DIGIT}{_NUMERAL}]{{1,2}})\Z",
    re.IGNORECASE,
).search
_in_url = re.compile(r"://(?:(?![ぁ-ゖ])[^\s。、，．「」（）]|(?<![A-Za-z0-9])[ぁ-ゖ])*\Z").search
_URL_REACH = 200
# Forms that end a sentence and cannot modify a noun.
_final_form = re.compile(
    r"(?:[でま]す|[でま]した|ません|ください|[^んい]だ|だろう|しょう|[ねよ])\Z"
).search
_looks_back = re.compile(rf"{_SPACE}(?:[そこ]う|そんな|こんな)").match
_MAX_SLOGAN_CHARS = 15

# The marks that casual writing puts in place of a full stop.
_FACES = "\U0001f600-\U0001f64f\U0001f910-\U0001f92f\U0001f970-\U0001f97a☺💦"
_EMOJI = "\U0001f000-\U0001faff☀-➿⬆⭐"
_ASIDE = (
    r"[（(](?:[苦爆微]?笑い?|[泣汗涙怒照爆]"
    r"|[^()（）\w]{0,4}[\^´｀∀ωД▽≧;＾][\W_ωДoｏTm]{0,8}?)[）)]"
)
_LAUGH = "(?<=[ぁ-ゖーwｗ])[wｗ](?![a-vx-z.A-Z0-9])"
_CASUAL = rf"(?:[{_EMOJI}…‥][\ufe0f\u200d]{{0,2}}|{_ASIDE}|{_LAUGH})"
_casual_run = re.compile(rf"{_CASUAL}(?:{_CASUAL}|[！？!?]){{0,60}}").match
_casual_tail = re.compile(rf"{_CASUAL}\Z").search
_has_feeling = re.compile(rf"[{_FACES}]|{_ASIDE}").search
_plain_ending = re.compile(
    r"(?:[ただるいうくすんよねなわぞかさ]|けど)[ぁぃぅぇぉっー〜～]{0,3}\Z"
).search
_clear_ending = re.compile(
    r"(?:[でま]す|[しっ]た|ません|[さなたし]い|んだ|[ょろ]う|[よね]|かな)[ぁぇっー〜～]{0,3}\Z"
).search
_carries_on = re.compile(rf"{_SPACE}[、，,{MARKS}」』）)]").match
# The end of an English sentence that shares its line with Japanese ones.
_foreign_clause = re.compile(r"[a-z,] [a-z]+ [A-Za-z0-9]+\Z").search


def is_hiragana(char: str) -> bool:
    return "ぁ" <= char <= "ゖ"


def continues_after_bracket(line: str, position: int) -> bool:
    """Whether the text at `position` carries on from the closing bracket before it: 。」と."""
    return _after_bracket(line, position) is not None


def is_unmarked_speech(line: str, opener: int, end: int) -> bool:
    """Whether the quotation line[opener:end] is a sentence, though it has no mark of its own.

    Newspapers leave out the 。 before 」, but 「誰でも使える」システム is only a modifier.
    """
    if not is_hiragana(line[end - 2]):
        return False
    if _looks_back(line, end) or "。" in line[opener:end]:
        return True
    return end - opener > _MAX_SLOGAN_CHARS and _final_form(line, end - 5, end - 1) is not None


def continues_after_name(line: str, position: int) -> bool:
    """Whether a particle that cannot start a sentence stands at `position`."""
    return _after_name(line, position) is not None


def ends_sentence(line: str, start: int, end: int, has_full_stops: bool) -> bool:
    """Whether the run of marks line[start:end] ends a sentence.

    In a line that `has_full_stops` (。), a period counts only after kana.
    """
    mark = line[start]
    after_kana = is_hiragana(line[start - 1 : start])
    if line[end - 1] in FULL_STOPS:
        return not (_after_predicate if after_kana else _after_name)(line, end)
    if mark < "\x80" and line[end : end + 1].strip() and _is_in_url(line, start):
        return False
    if mark not in PERIODS:
        return not _inside_name(line, start) and not _after_name(line, end)
    if _inside_token(line, start):
        return False
    if after_kana:
        return not _after_predicate(line, end)
    ends_foreign = line[end : end + 1] == " " and _foreign_clause(line, max(0, start - 40), start)
    if has_full_stops and line[start - 1 : start] not in "）)」" and not ends_foreign:
        return False
    return not _abbreviation(line, max(0, start - 4), start) and not _after_name(line, end)


def casual_end(line: str, start: int) -> int:
    """Where the sentence ends if casual marks (☆, （笑）, an emoji) at `start` close it, or 0."""
    run = _casual_run(line, start) if start else None
    if run is None or _carries_on(line, run.end()):
        return 0
    end, reach = run.end(), max(0, start - 6)
    if _clear_ending(line, reach, start) and not line.startswith("い", start - 1):
        return 0 if _after_predicate(line, end) else end
    if _after_name(line, end):
        return 0
    if _has_feeling(run[0]) or _clear_ending(line, reach, start):
        return end
    # Between kana, a star is as likely to be a part of a name.
    return end if _plain_ending(line, reach, start) and not _after_bracket(line, end) else 0


def casual_run_end(line: str, start: int) -> int:
    """The end of the faces and the like that follow a mark, as in ！😊, or `start` if none do."""
    run = _casual_run(line, start)
    if run is None or (line[start - 1] in FULL_STOPS + PERIODS and not _has_feeling(run[0])):
        return start  # 。★ opens the next item
    return run.end()


def ends_casually(sentence: str) -> bool:
    return _casual_tail(sentence, max(0, len(sentence) - 16)) is not None


def _is_in_url(line: str, position: int) -> bool:
    scheme = line.rfind("://", max(0, position - _URL_REACH), position)
    return scheme >= 0 and _in_url(line, scheme, position) is not None
