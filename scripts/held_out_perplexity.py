"""Print a model's per-character perplexity on articles that it was not trained on.

Usage: python scripts/held_out_perplexity.py MODEL_DIR ARTICLES...
"""

import sys

from shorten.batch.reading import read_articles
from shorten.model.folder import Model
from shorten.text.normalize import normalize
from shorten.text.sentences import has_japanese, split_sentences


def main(folder: str, paths: list[str]) -> None:
    model = Model(folder).language_model
    pieces = (text[i:j] for text in read_articles(paths) for i, j in split_sentences(text))
    sentences = [normalize(piece)[0] for piece in pieces if has_japanese(piece)]
    log_probability = sum(model.score(" ".join(sentence)) for sentence in sentences)
    tokens = sum(len(sentence) + 1 for sentence in sentences)  # </s> is scored too
    print(f"{10 ** (-log_probability / tokens):.1f}")


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(sys.argv[1], sys.argv[2:])
