import pytest

from shorten.text.cues import WORD_LISTS, cue_set
from shorten.text.lexicon import Lexicon
from shorten.text.morphemes import Tokenizer
from shorten.text.normalize import normalize

LISTS = "# 市\n[light]\n除く と見る\n\n[compound]\nについて 除く\n[formal]\n京\n"


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("橋について話す", [("について", {"compound"})]),
        ("橋を除いた", [("除い", {"light", "compound"})]),
        ("事故と見ている", [("と見", {"light"})]),
        ("東京の市", []),
    ],
)
def test_an_entry_matches_whole_words_and_the_last_by_its_plain_form(text, found):
    lexicon = Lexicon(LISTS)
    words = [lexicon.mark(word) for word in Tokenizer().tokenize(text)]
    matches = lexicon.find(words)
    spelt = ["".join(word.surface for word in words[x.first : x.last + 1]) for x in matches]
    found = [(entry, cue_set(names)) for entry, names in found]
    assert list(zip(spelt, [match.cues for match in matches], strict=True)) == found


def test_the_bundled_entries_are_normalised_or_they_could_never_match():
    entries = WORD_LISTS.read_text(encoding="utf-8").split()
    assert [entry for entry in entries if normalize(entry)[0] != entry] == []
