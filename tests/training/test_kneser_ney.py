import subprocess

import numpy as np
import pytest

from shorten.batch.reading import read_articles
from shorten.model.language import load_language_model
from shorten.text.normalize import normalize
from shorten.text.sentences import split_sentences
from shorten.training.arpa import write_arpa
from shorten.training.encoding import encode
from shorten.training.kneser_ney import FALLBACK_DISCOUNTS, discounts, estimate
from shorten.training.ngrams import count_ngrams, vocabulary
from tests.shared import SHARED, needs_shared
from tests.training.corpora import ARTICLES, require_tool, zipfian_sentences

UNPRUNED = (0, 0, 0, 0, 0)
PRUNED = (0, 1, 1, 2, 3)
TINY_CORPORA = [["あ"], ["あ", "あ"], ["ああああああああ"] * 9, ["<s>", "</s>\\"], ARTICLES]


def write_model(path, sentences, prune):
    encoded = encode(sentences)
    write_arpa(path, vocabulary(encoded), estimate(list(count_ngrams(encoded)), prune))
    return path


def parse_arpa(text):
    rows = (line.split("\t") for line in text.split("\n") if "\t" in line)
    return {row[1]: (float(row[0]), float(row[2]) if row[2:] else 0.0) for row in rows}


def assert_agrees_with_lmplz(folder, sentences, prune, *options):
    command = [require_tool("lmplz"), "-o", "5", "-S", "100M", "-T", f"{folder}/", *options]
    if any(prune):
        command += ["--prune", *map(str, prune)]
    tokens = "".join(" ".join(sentence) + "\n" for sentence in sentences)
    result = subprocess.run(command, input=tokens.encode(), capture_output=True, check=True)
    theirs = parse_arpa(result.stdout.decode())
    ours = parse_arpa(write_model(folder / "ours.arpa", sentences, prune).read_text("utf-8"))
    assert ours.keys() == theirs.keys()
    difference = np.array(list(ours.values())) - np.array([theirs[ngram] for ngram in ours])
    assert np.abs(difference).max() < 1e-3


@pytest.mark.parametrize("prune", [UNPRUNED, PRUNED])
def test_every_probability_and_backoff_agrees_with_lmplz(tmp_path, prune):
    assert_agrees_with_lmplz(tmp_path, zipfian_sentences(2000, seed=1), prune)


def test_the_discount_fallback_agrees_with_lmplz(tmp_path):
    assert_agrees_with_lmplz(tmp_path, ARTICLES, UNPRUNED, "--discount_fallback")


@needs_shared
def test_real_news_agrees_with_lmplz(tmp_path):
    articles = read_articles([SHARED / "corpus/news-ntrex.jsonl.gz"])
    sentences = [normalize(text[i:j])[0] for text in articles for i, j in split_sentences(text)]
    assert_agrees_with_lmplz(tmp_path, sentences, UNPRUNED)


@pytest.mark.parametrize("prune", [UNPRUNED, PRUNED])
@pytest.mark.parametrize("sentences", [*TINY_CORPORA, zipfian_sentences(300, seed=2)])
def test_probabilities_sum_to_one_after_any_context(tmp_path, sentences, prune):
    model = load_language_model(write_model(tmp_path / "model.arpa", sentences, prune))
    tokens = [*set("".join(sentences)), "</s>", "<unk>"]
    contexts = [sentences[-1][:n] for n in range(7)] + [sentences[0][::-1][:5], "ゑ"]
    for context in map(" ".join, contexts):
        scores = (list(model.full_scores(f"{context} {token}", eos=False)) for token in tokens)
        assert sum(10 ** score[-1][0] for score in scores) == pytest.approx(1, abs=1e-4)


def test_pruning_drops_exactly_the_rare_ngrams(tmp_path):
    path = write_model(tmp_path / "model.arpa", ["あい", "あう"], (0, 1, 1, 1, 1))
    assert set(parse_arpa(path.read_text("utf-8"))) == {
        "<s>",
        "</s>",
        "<unk>",
        "あ",
        "い",
        "う",
        "<s> あ",
    }


def test_discounts_follow_the_counts_of_counts():
    counts = np.repeat([1, 2, 3, 4, 9], [12, 4, 2, 1, 5])
    assert discounts(counts) == pytest.approx([0, 0.6, 1.1, 1.8])


@pytest.mark.parametrize("counts", [[1, 1, 2], [1, 2, 3, 3, 3, 3], [1, 2, 3, 3]])
def test_discounts_fall_back_when_undefined_negative_or_zero(counts):
    assert tuple(discounts(np.array(counts))) == FALLBACK_DISCOUNTS
