import gzip
import json

import numpy as np
import pytest

from shorten.cuts.padding import Padding
from shorten.cuts.propose import Proposer
from shorten.scoring.outputs import Output
from tests.shared import ROOT

pytest.importorskip("torch")
from shorten.training.scorer.calibration import fit_line
from shorten.training.scorer.fitting import auc
from shorten.training.scorer.labels import FIRST, Labels, Passage
from shorten.training.scorer.mining import coverage, mine_padding
from shorten.training.scorer.targets import examples_of, same_results


def passage(marked, name="a", **labels):
    text = marked.replace("[", "").replace("]", "")
    edits = [(marked.index("["), marked.index("]") - 1, FIRST)]
    return Passage(name, text, {(0, len(text)): Labels(edits=edits, **labels)})


def test_an_editors_cut_is_sound_and_not_kept_and_a_verdict_sets_the_risk():
    [[example]] = examples_of([passage("市は[古い]橋を急いで直す。", verdicts={(6, 9): "false"})])
    words = [0, *example.word_ends]
    rows = zip(example.cuts, example.targets, strict=True)
    targets = {example.text[words[cut[0]] : words[cut[1] + 1]]: row for cut, row in rows}
    outputs = [Output.KEPT, Output.RISK, Output.FALSE]
    assert targets["古い"][outputs].tolist() == [0, 0, 0]
    assert targets["急いで"][outputs].tolist() == [1, 1, 1]


def test_spans_that_leave_the_same_text_are_one_cut():
    assert list(same_results("は、えー、雨", (2, 5))) == [(1, 4), (2, 5)]


def test_padding_is_what_two_passages_cut_and_it_raises_coverage():
    passages = [passage("原因は漏電[である]。", "a"), passage("主役は新人[である]。", "b")]
    assert mine_padding(passages[:1]) == ""
    table = mine_padding(passages)
    assert {row.split("\t")[1] for row in table.splitlines()} == {"である"}
    assert [coverage(passages, Proposer(padding=Padding(x))) for x in ("", table)] == [0, 1]


def test_calibration_finds_the_line_that_made_the_targets():
    logits = np.linspace(-4, 4, 50, dtype=np.float32)
    assert fit_line(logits, 1 / (1 + np.exp(1 - logits / 2))) == pytest.approx((0.5, -1), abs=0.01)


def test_auc_is_the_share_of_pairs_in_order():
    assert auc(np.array([1, 2, 3, 4]), np.array([False, True, False, True])) == 0.75


def test_only_model_written_labels_hold_their_text():
    for path in (ROOT / "data/labels").glob("*.jsonl.gz"):
        for record in map(json.loads, gzip.decompress(path.read_bytes()).splitlines()):
            assert ("text" in record) == record["id"].startswith("model-written-")
