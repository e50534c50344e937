# Every target sets up what it needs, in .venv. It takes Python 3.10 or later and a C++ compiler.
PYTHON ?= python3
# Third-party corpora and labelled data. Only `model` and `eval` cannot do without them.
SHARED ?= ../shared
# `make eval` fails below this F on the dev set.
MIN_F = 79.3

BIN = .venv/bin
INSTALLED = .venv/installed
COMPILED = .venv/compiled

.PHONY: build demo test lint tools model eval bench clean
.DELETE_ON_ERROR:

# A compiled module hides its source, so an edit takes effect only after this.
build: $(INSTALLED)
	@if [ -n "$$(find src \( -name '*.py' -o -name '*.pxd' \) -newer $(COMPILED))" ]; then \
		$(BIN)/python setup.py --quiet build_ext --inplace && touch $(COMPILED); \
	fi

$(INSTALLED): pyproject.toml setup.py
	$(PYTHON) -m venv .venv
	@echo "Installing and compiling. This takes a few minutes, once."
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@ $(COMPILED)

demo: build
	$(BIN)/shorten --diff data/articles.txt

test: build
	$(BIN)/pytest -q

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

tools: build
	$(BIN)/shorten-train --build-tools

model: tools
	$(BIN)/shorten-train $(SHARED)/corpus/*.jsonl.gz -o src/shorten/data/model
	$(BIN)/python -m shorten.training.weights $(SHARED) data/labels.jsonl.gz

eval: build
	$(BIN)/shorten-eval $(SHARED)/compressions/dev.jsonl.gz --ablation --min-f $(MIN_F)

# make bench TEXT=articles.txt times your own file.
bench: build
	$(BIN)/python scripts/bench.py $(TEXT)

clean:
	rm -rf .venv build dist src/*.egg-info
	find src -name '*.so' -delete
