# Every target sets up what it needs, in .venv. It takes Python 3.10 or later and a C++ compiler.
PYTHON ?= python3
# Third-party corpora and labelled data. Only the targets that train or evaluate need them.
SHARED ?= ../shared
# `make eval` fails below this F on the dev set.
MIN_F = 79.8
# The release that the committed weights were trained with.
TORCH ?= torch==2.13.0
# Where `make wheel` puts the wheel.
DIST ?= dist

BIN = .venv/bin
PIP = $(BIN)/pip install --quiet --disable-pip-version-check
SCORER = $(BIN)/python -m shorten.training.scorer $(SHARED) data/labels
INSTALLED = .venv/installed
COMPILED = .venv/compiled
DEVELOPING = .venv/developing
TRAINING = .venv/training
PACKAGING = .venv/packaging
VENV = .venv/pyvenv.cfg
# The requirements of some extras alone, since installing the project again would compile it again.
extra = $(BIN)/python scripts/requirements.py $(1) >$@.txt && $(PIP) -r $@.txt

.PHONY: build demo test lint tools model teacher scorer eval bench wheel clean
.PHONY: install-libraries install-project
.DELETE_ON_ERROR:

# A compiled module hides its source, so an edit takes effect only after this.
# One left from before its source stopped importing cython would hide it for good.
build: $(INSTALLED)
	@rm -f $$(grep -rL --include='*.py' '^import cython' src | sed 's/py$$/*.so/')
	@if [ -n "$$(find src \( -name '*.py' -o -name '*.pxd' \) -newer $(COMPILED))" ]; then \
		$(MAKE) --silent $(DEVELOPING) && \
		$(BIN)/python setup.py --quiet build_ext --inplace && touch $(COMPILED); \
	fi

$(VENV):
	$(PYTHON) -m venv .venv

# KenLM compiles on one core and takes longest, so the project compiles beside it and yields to it.
$(INSTALLED): pyproject.toml setup.py requirements.txt | $(VENV)
	@echo "Installing and compiling. This takes a minute or two, once."
	@$(MAKE) --no-print-directory --jobs=2 install-libraries install-project
	touch $@ $(COMPILED)

# KenLM compiles faster without debugging symbols.
install-libraries:
	CFLAGS="$$CFLAGS -O2 -g0" CXXFLAGS="$$CXXFLAGS -O2 -g0" $(PIP) --no-compile -r requirements.txt

install-project:
	nice $(PIP) --no-deps --editable .

$(DEVELOPING): $(INSTALLED)
	$(call extra,dev)
	touch $@

# PyTorch comes first, or the extra would bring its newest release.
$(TRAINING): $(INSTALLED)
	$(PIP) '$(TORCH)'
	$(call extra,train)
	touch $@

# Not an extra, since reading one takes the installed project, and so a second compilation.
$(PACKAGING): | $(VENV)
	$(PIP) build 'auditwheel>=6.8'
	touch $@

demo: build
	$(BIN)/shorten --diff data/articles.txt

# The tests of training run only once PyTorch is installed.
test: build $(DEVELOPING)
	$(BIN)/pytest -q

# mypy reads the types of PyTorch and the extra `train`, which the training of the scorer uses.
lint: $(DEVELOPING) $(TRAINING)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

tools: build
	$(BIN)/shorten-train --build-tools

model: tools $(DEVELOPING)
	$(BIN)/shorten-train $(SHARED)/corpus/*.jsonl.gz -o src/shorten/data/model
	$(BIN)/python -m shorten.training.weights $(SHARED) data/labels/sentences.jsonl.gz

teacher: build $(TRAINING)
	$(SCORER) padding
	$(SCORER) teacher

scorer: build $(TRAINING)
	$(SCORER) assistant
	$(SCORER) student
	$(SCORER) factors

eval: build
	$(BIN)/shorten-eval $(SHARED)/compressions/dev.jsonl.gz --ablation --min-f $(MIN_F)

# TEXT=articles.txt times your own file. ONLY='csv memory' runs the rows with one of those words.
bench: build $(DEVELOPING)
	$(BIN)/python scripts/bench.py $(addprefix --only=,$(ONLY)) $(TEXT)

# Linux only. It is built from the source archive, which shows that the archive is whole.
# The modules link to the C library alone, so auditwheel checks and tags them, and patches nothing.
wheel: $(PACKAGING)
	rm -rf build/untagged
	$(BIN)/python -m build --outdir build/untagged .
	$(BIN)/auditwheel repair --patcher none --wheel-dir '$(DIST)' build/untagged/*.whl

clean:
	rm -rf .venv build dist src/*.egg-info
	find src -name '*.so' -delete
