import gzip
import re

import pytest

from shorten.errors import ShortenError
from shorten.model.folder import Model
from shorten.training.trainer import train
from tests.shared import ROOT
from tests.training.corpora import ARTICLES

ARPA = next((ROOT / "tests/model/format-1/arpa").glob("language-*"))
BINARY = next((ROOT / "tests/model/format-1/binary").glob("language-*"))
CHARACTERS = sorted(set("".join(ARTICLES)))


def bigram_arpa(tokens):
    unigrams = "".join(f"-2\t{token}\t-0.5\n" for token in ["<s>", "</s>", *tokens])
    counts = f"ngram 1={len(tokens) + 2}\nngram 2=1\n"
    return f"\\data\\\n{counts}\n\\1-grams:\n{unigrams}\n\\2-grams:\n-1\t<s> </s>\n\n\\end\\\n"


@pytest.mark.parametrize("lm", [ARPA, BINARY])
def test_a_ready_model_is_copied_into_the_folder(tmp_path, lm):
    source = tmp_path / "any name"
    source.write_bytes(lm.read_bytes())
    train(ARTICLES[:2], tmp_path / "model", lm=source)
    source.unlink()
    model = Model(tmp_path / "model")
    assert model.table.documents == 2
    assert model.language_model.score("パ ン ダ") == Model(lm.parent).language_model.score(
        "パ ン ダ"
    )


def test_a_model_can_be_retrained_with_its_own_language_model(tmp_path):
    own = train(ARTICLES, tmp_path).language_model
    assert train(ARTICLES[:2], tmp_path, lm=tmp_path / own.name).language_model == own
    assert Model(tmp_path).table.documents == 2


def test_another_order_is_taken(tmp_path):
    (tmp_path / "lm").write_bytes(bigram_arpa(["<unk>", *CHARACTERS]).encode())
    train(ARTICLES, tmp_path / "model", lm=tmp_path / "lm")
    assert Model(tmp_path / "model").language_model.order == 2


REFUSED = {
    "words": (bigram_arpa(["<unk>", *CHARACTERS, "図書館"]).encode(), "word-level.*図書館"),
    "english": (bigram_arpa(["<unk>", "the", "of"]).encode(), "knows only 0%"),
    "cp932": (bigram_arpa(["<unk>", *CHARACTERS]).encode("cp932"), "UTF-8"),
    "no-unk": (bigram_arpa(CHARACTERS).encode(), "<unk>"),
    "gzip": (gzip.compress(ARPA.read_bytes()), "unpack"),
    "empty": (b"", "neither"),
    "text": ("ただの文章。".encode(), "neither"),
    "half-arpa": (ARPA.read_bytes()[:1000], "KenLM cannot read"),
    "half-binary": (BINARY.read_bytes()[:1000], "KenLM cannot read"),
    "bad-bytes": (b"\\data\\\n\xff\xfe\n", "KenLM cannot read"),
}


@pytest.mark.parametrize("kind", REFUSED)
def test_the_wrong_kind_of_file_is_refused_by_name(tmp_path, kind):
    data, cause = REFUSED[kind]
    (tmp_path / "lm").write_bytes(data)
    with pytest.raises(ShortenError, match=f"{re.escape(str(tmp_path / 'lm'))}: .*{cause}"):
        train(ARTICLES, tmp_path / "model", lm=tmp_path / "lm")
    assert not (tmp_path / "model").exists()
