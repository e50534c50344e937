"""What editors delete: the table of padding, and how much of it all the candidates cover."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import accumulate

from shorten.cuts.padding import Padding, ending_of, surroundings
from shorten.cuts.propose import Proposer
from shorten.text.morphemes import Tokenizer
from shorten.text.word import Word
from shorten.training.scorer.labels import FIRST, TRAP, Passage
from shorten.training.scorer.targets import analysed, positions_of, same_results, span_of

_LONGEST = 14
_STRUCTURE = ("括弧開", "括弧閉", "句点")
_ABOUT = ("について", "に対して", "に関して")
# A row stays if editors cut its spelling in two passages, and in this share of its own places.
_LEAST_SHARE = 0.02

Row = tuple[str, str, str]


def mine_padding(passages: Iterable[Passage]) -> str:
    tokenizer = Tokenizer()
    users: defaultdict[Row, set[str]] = defaultdict(set)
    taken: Counter[Row] = Counter()
    sentences = []
    for passage in passages:
        for sentence in analysed(passage, tokenizer)[1]:
            labels = passage.sentences[sentence.start, sentence.end]
            marks = [*(labels.edits or ()), *(labels.reference or ())]
            if not marks:
                continue
            sentences.append(sentence)
            places = positions_of(sentence)
            for first, last, tier in marks:
                if tier != TRAP and first in places and last in places:
                    row = _row(sentence.text, sentence.words, places[first], places[last])
                    if row and _is_padding(sentence.words, places[first], places[last]):
                        users[row].add(passage.id)
                        taken[row] += 1
    spellings: defaultdict[str, set[str]] = defaultdict(set)
    for row, ids in users.items():
        spellings[row[1]] |= ids
    rows = [row for row in users if len(spellings[row[1]]) >= 2]
    finder = Padding(_table(rows))
    chances = Counter(
        _row(each.text, each.words, *span)
        for each in sentences
        for span in finder.find(each.text, each.words)
    )
    common = [row for row in rows if taken[row] >= _LEAST_SHARE * chances[row]]
    return _table(row for row in common if not _misleads(*row))


def _misleads(before: str, spelling: str, after: str) -> bool:
    """Rows that held where editors used them, but not in all the places that they match."""
    return (
        (before, after) == ("サ変可能", "と")  # 阻害[している]と指摘
        or (spelling == "てき" and after.startswith("ま"))  # 訴え[てき]ました
        or (spelling in _ABOUT and after in ("は", "も"))  # 協議[について]は、大臣が
        or (before, spelling) == ("の", "うちの")  # 16人の[うちの]9人
        or spelling.endswith("ことが")  # 自粛[することが]判明した
    )


def _table(rows: Iterable[Row]) -> str:
    return "".join("\t".join(row) + "\n" for row in sorted(rows, key=lambda row: (row[1], row)))


def _row(text: str, words: list[Word], start: int, end: int) -> Row | None:
    if end - start > _LONGEST:
        return None
    starts = [0, *accumulate(word.length for word in words)]
    index = bisect_right(starts, start) - 1
    before, after = surroundings(words, index, start - starts[index], end - start)
    return before, text[start:end], after


def _is_padding(words: list[Word], start: int, end: int) -> bool:
    """Grammar with at most one plain verb in it, or a filler. Other phrases are for the guards."""
    starts = [0, *accumulate(word.length for word in words)]
    first = bisect_right(starts, start) - 1
    taken = words[first : bisect_left(starts, end)]
    if any(x.is_name or x.is_number or x.is_latin or x.kind in _STRUCTURE for x in taken):
        return False
    if (first and words[first - 1].is_number) or taken[-1].pos == "接頭辞":
        return False  # a unit or a sign of the number beside it
    if _changes_sense(words[first - 1] if first else None, taken, starts[first + len(taken)] > end):
        return False
    plain = [x for x in taken if x.is_content and not (x.has("formal") or x.has("light"))]
    if not plain or plain[0] is not taken[0]:
        nouns = [x for x in taken if x.is_noun and (x in plain or x.has("relational"))]
        return sum(word.surface[0] > "ゖ" for word in plain) <= 1 and not nouns
    if starts[first] < start:
        return not taken[0].is_noun and len(plain) == 1  # 初[めて]
    in_kana = all(word.surface[0] <= "ゖ" for word in taken)
    return in_kana and (taken[0].pos == "感動詞" or taken[0].tag.leans or taken[-1].kind == "読点")


def _changes_sense(before: Word | None, taken: list[Word], ends_inside_word: bool) -> bool:
    """Kinds that editors get away with, but that save little and too often change the claim."""
    first, last = taken[0], taken[-1]
    lone_particle = len(taken) == 1 and first.pos == "助詞" and first.surface not in "にねよ"
    tense = last.lemma == "た" and first.surface in ("だっ", "で", "でし")  # 新人[だった]。
    # 出[てい]る, 倒れ[てい]た and 支援し[てい]ます turn a state into an event.
    aspect = last.lemma == "いる" and (ends_inside_word or last.surface == "い")
    of_compound = first.is_noun and before is not None and before.is_noun  # 会社[側]
    unverbs = first.lemma == "する" and last.is_noun  # 経営を統合[すること]で
    becomes = any(word.lemma in ("なる", "成る") for word in taken)
    unbecomes = becomes and before is not None and ending_of(before) in ("名詞", "サ変可能")
    # 就任する[ことになった]。 would be yet to come.
    unbecomes |= becomes and last.lemma == "た" and before is not None and before.is_plain
    return lone_particle or unbecomes or tense or aspect or of_compound or unverbs


def coverage(passages: Iterable[Passage], proposer: Proposer) -> float:
    """The share of the characters in editors' first choices that cuts on offer could delete."""
    tokenizer = Tokenizer()
    covered = deleted = 0
    for passage in passages:
        for sentence, _, cuts in proposer.propose(*analysed(passage, tokenizer)):
            marks = passage.sentences[sentence.start, sentence.end].edits or ()
            gone = {at for start, end, tier in marks if tier == FIRST for at in range(start, end)}
            source = passage.text[sentence.start : sentence.end]
            spans = [x for cut in cuts for x in same_results(source, span_of(sentence, cut))]
            inside = [range(*span) for span in spans if gone.issuperset(range(*span))]
            covered += len(set().union(*inside))
            deleted += len(gone)
    return covered / deleted
