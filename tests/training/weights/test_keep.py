from shorten.search.habits import Habits
from shorten.text.network import load_weights
from shorten.text.syntax import Parser
from shorten.training.weights.keep import HARM_OF_GRADE, Examples
from shorten.training.weights.sources import Compression, GradedCuts

SENTENCE = "市はｶﾞｽの配管を直す。"
EXAMPLES = Examples(Parser(), Habits(load_weights("habits")))


def targets_of_reference(gone):
    kept = [at not in gone for at in range(len(SENTENCE))]
    choices = EXAMPLES.of_references([Compression("1", SENTENCE, SENTENCE, kept)])
    return [choice.targets[0] for choice in choices]


def test_a_reference_says_of_each_phrase_whether_it_is_kept():
    assert targets_of_reference(range(2, 6)) == [1, 0, 1]


def test_a_phrase_whose_head_is_cut_teaches_nothing():
    assert targets_of_reference(range(2, 9)) == [1, 0]


def test_grades_are_matched_by_offsets_as_written():
    graded = GradedCuts("1", SENTENCE, SENTENCE, {(2, 6): 1, (2, 9): 3, (3, 4): 2})
    targets = [choice.targets[0] for choice in EXAMPLES.of_grades([graded])]
    assert targets == [HARM_OF_GRADE[1], HARM_OF_GRADE[3]]
