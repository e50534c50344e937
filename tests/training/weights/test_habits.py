from shorten.search.habits import BARE, PAIR, SLOT, WORD, Habits
from shorten.text.syntax import Parser
from shorten.training.weights.habits import count_habits
from tests.search.offers import parse


def levels(articles, sentence):
    habits = Habits(count_habits(articles, Parser()))
    dependent, head = parse(sentence).phrases
    return [habits.level(habit, dependent, head) for habit in (WORD, BARE, SLOT, PAIR)]


def test_a_level_is_twice_the_logarithm_of_the_articles_with_the_habit():
    articles = ["橋を渡る。" * 3] * 8 + ["川を渡る。"] * 8 + ["渡る。"] * 16
    assert levels(articles, "橋を渡る。") == [10, 8, 8, 6]


def test_a_rare_habit_has_level_zero():
    assert levels(["橋を渡る。"] * 4 + ["川を渡る。"] * 4, "橋を渡る。") == [6, 0, 6, 0]
