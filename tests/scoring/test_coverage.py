from shorten.scoring.coverage import Coverage
from shorten.text.article import Article
from shorten.text.morphemes import Tokenizer


def test_a_word_is_worth_the_same_wherever_it_stands_but_only_once():
    article = Article("雨が降る。雨と雨と雪。", [(0, 5), (5, 11)], Tokenizer())
    first, second = article.sentences
    coverage = Coverage(article, [[4.0, 0.0, 2.0, 0.0], [0.0, 0.0, 0.0, 0.0, 1.0, 0.0]], set())
    assert coverage.worth(coverage.words(first) | coverage.words(second)) == 7
    assert coverage.added(second, set()) == [0, 4, 4, 4, 4, 5, 5]
    assert coverage.added(second, coverage.words(first)) == [0, 0, 0, 0, 0, 1, 1]
