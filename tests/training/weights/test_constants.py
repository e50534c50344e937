from shorten.search.method import Method
from shorten.settings import Settings
from shorten.training.weights.constants import Trial
from shorten.training.weights.sources import Compression, GradedCuts
from tests.search.texts import bundled_model

# The guards leave one cut, the source phrase, and it meets the budget.
SENTENCE = "地元新聞各紙によると、政府は法案を見送っている。"
SOURCE = (0, SENTENCE.index("政府"))


def test_f_counts_characters_against_the_reference():
    method = Method(Settings(), bundled_model())
    same = [index >= SOURCE[1] for index in range(len(SENTENCE))]
    assert Trial([Compression("a", SENTENCE, SENTENCE, same)], []).f_measure(method) == 100
    whole = Compression("a", SENTENCE, SENTENCE, [True] * len(SENTENCE))
    assert Trial([whole], []).f_measure(method) == 200 * sum(same) / (sum(same) + len(SENTENCE))


def test_soundness_follows_the_grade_of_the_cut_that_was_made():
    graded = [GradedCuts("a", SENTENCE, SENTENCE, {SOURCE: grade}) for grade in (0, 0, 0, 3)]
    assert Trial([], graded).soundness(Method(Settings(), bundled_model())) == 75
