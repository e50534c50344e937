import math
from collections import Counter

import numpy as np
import pytest

from shorten.errors import ShortenError
from shorten.model.table import SubstringTable
from shorten.training.encoding import encode
from shorten.training.substrings import count_substrings
from shorten.training.table_file import write_table
from tests.training.corpora import ARTICLES, zipfian_sentences

LONG = "𠮷野さんは東の海の小さな島へ渡った"
DOCUMENTS = [*zipfian_sentences(400, seed=3), *ARTICLES, LONG, LONG]


def spans(text, longest):
    return [(i, i + n) for n in range(1, longest + 1) for i in range(len(text) - n + 1)]


def make_table(path, documents, min_count):
    corpus = encode(documents)
    write_table(path, corpus, count_substrings(corpus.codes, min_count))
    return SubstringTable(path)


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    return make_table(tmp_path_factory.mktemp("table") / "table.bin", DOCUMENTS, 2)


@pytest.mark.parametrize("min_count", [1, 2, 5])
def test_weights_match_brute_force_counts(tmp_path, min_count):
    table = make_table(tmp_path / "table.bin", DOCUMENTS, min_count)
    total = len(DOCUMENTS)
    tf = Counter(text[i:j] for text in DOCUMENTS for i, j in spans(text, 15))
    df = Counter(s for text in DOCUMENTS for s in {text[i:j] for i, j in spans(text, 15)})
    assert table.documents == total
    joined = "".join(DOCUMENTS)  # so strings that cross documents are asked for too
    for start, end in spans(joined, 16):
        text = joined[start:end]
        idf, ridf = math.log2(total), 0
        if tf[text] >= min_count:
            idf = math.log2(total / df[text])
            ridf = idf + math.log2(1 - math.exp(-tf[text] / total))
        assert abs(table.idf(joined, start, end) - idf) < 1e-9, text
        assert abs(table.ridf(joined, start, end) - ridf) < 1e-9, text


def test_an_unseen_name_outweighs_a_particle(table):
    assert table.idf("鵜飼の", 0, 2) > table.idf("鵜飼の", 2, 3)


def test_fill_ridf_equals_single_look_ups(table):
    text = DOCUMENTS[0] + "鵜飼" + ARTICLES[2] + LONG
    expected = np.zeros((len(text), 15))
    for start, end in spans(text, 15):
        expected[start, end - start - 1] = table.ridf(text, start, end)
    out = np.full((len(text), 15), np.nan)
    table.fill_ridf(text, out)
    assert expected[:, 14].any()
    assert (out == expected).all()


@pytest.mark.parametrize("shape", [(2, 15), (3, 14)])
def test_fill_ridf_refuses_too_small_an_array(table, shape):
    with pytest.raises(ValueError, match="at least 3 rows of 15"):
        table.fill_ridf("図書館", np.zeros(shape))


@pytest.mark.parametrize("span", [(-1, 1), (2, 1), (0, 4)])
def test_a_span_outside_the_text_is_an_error(table, span):
    with pytest.raises(IndexError):
        table.idf("図書館", *span)


def test_the_file_holds_no_corpus_text(tmp_path):
    make_table(tmp_path / "table.bin", ARTICLES, 1)
    data = (tmp_path / "table.bin").read_bytes()
    for encoding in ("utf-8", "utf-16-le", "utf-32-le"):
        assert "図書館".encode(encoding) not in data


@pytest.mark.parametrize("size", [0, 20, 40, -8])
def test_a_truncated_file_is_named(tmp_path, size):
    make_table(tmp_path / "table.bin", ARTICLES, 2)
    (tmp_path / "short.bin").write_bytes((tmp_path / "table.bin").read_bytes()[:size])
    with pytest.raises(ShortenError, match=r"short\.bin"):
        SubstringTable(tmp_path / "short.bin")
