import numpy as np
import pytest

from shorten.scoring.features import Features
from shorten.scoring.outputs import Output, as_table
from shorten.scoring.scorer import FastScorer
from tests.cuts.offers import proposed
from tests.texts import ARTICLES

torch = pytest.importorskip("torch")
from shorten.training.scorer.batches import Batch, Example, Vocabulary  # noqa: E402
from shorten.training.scorer.distilling import lessons  # noqa: E402
from shorten.training.scorer.reader import _Scan  # noqa: E402
from shorten.training.scorer.student import ASSISTANT, SHIPPED, Student  # noqa: E402

SENTENCES = [each for each in proposed("".join(ARTICLES[:5])) if each[2]]


def test_the_scans_gradient_is_that_of_its_values():
    torch.manual_seed(0)
    both = torch.randn(9, 8, dtype=torch.double, requires_grad=True)
    assert torch.autograd.gradcheck(lambda x: _Scan.apply(x, torch.tensor([2, 1, 6])), both)


def test_a_student_learns_and_its_exported_weights_give_the_same_scores():
    torch.manual_seed(0)
    examples = [Example.of(Features(), *each) for each in SENTENCES]
    is_long = np.array([x.end - x.start > 5 for _, _, cuts in SENTENCES for x in cuts])
    for example, (_, _, cuts) in zip(examples, SENTENCES, strict=True):
        example.targets[:, Output.RISK] = [cut.end - cut.start > 5 for cut in cuts]
    student = Student(Vocabulary.commonest(examples, 2000), SHIPPED)
    student.learn(examples, 80, lambda: None)
    expected = student.predict(examples)
    assert np.mean((expected[:, Output.RISK] > 0) == is_long) > 0.95
    scored = FastScorer(student.weights()).score(SENTENCES)
    found = np.concatenate([as_table(logits) for _, _, logits in scored])
    assert np.abs(found - expected).max() < 0.01 * np.abs(expected).max()


def test_hints_alone_teach_a_student_which_words_are_alike():
    torch.manual_seed(0)
    examples, kinds = [], []
    for sentence, tree, cuts in SENTENCES:
        is_noun = np.array([[word.is_noun] for word in sentence.words], np.float16)
        examples.append(Example.of(Features(), sentence, tree, cuts)._replace(hints=(is_noun,)))
        kinds.append(is_noun[:, 0] > 0)
    student = Student(Vocabulary.commonest(examples, 2000), ASSISTANT)

    def separation():
        words = student.reader.eval().read(Batch(examples, student.vocabulary)).words.detach()
        nouns = np.concatenate(kinds)
        return (words[nouns].mean(0) - words[~nouns].mean(0)).norm() / words.std(0).norm()

    before = separation()
    student.learn(examples, 40, lambda: None)
    assert separation() > 2 * before


def test_a_saved_assistant_teaches_what_it_predicts(tmp_path):
    examples = [Example.of(Features(), *each) for each in SENTENCES]
    assistant = Student(Vocabulary.commonest(examples, 2000), ASSISTANT)
    assistant.save(tmp_path / "weights")
    teach = Student.load(tmp_path / "weights", ASSISTANT).teach
    taught = lessons(teach, ARTICLES[:3], 1, tmp_path / "lessons")
    found = np.concatenate([each.targets for each in taught])
    assert found == pytest.approx(1 / (1 + np.exp(-assistant.predict(taught))), abs=1e-5)
    Student(assistant.vocabulary, SHIPPED).learn(taught, 1, lambda: None)  # from wider hints
