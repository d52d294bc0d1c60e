PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
# .ci/run gives uv's quicker commands for these two.
NEW_VENV ?= $(PYTHON) -m venv
INSTALL ?= $(BIN)/pip install --quiet
NOGUESS = $(BIN)/noguess
# Where `make corpus` puts corpus/ and reports/.
INTO ?= .

.PHONY: sample check tools test lint corpus fresh picture bench fuzz mutate

.PRECIOUS: $(VENV)/installed-%

$(VENV)/installed: pyproject.toml
	$(NEW_VENV) $(VENV)
	$(INSTALL) --editable .
	$(BIN)/python -m compileall -q noguess noguess_core pairs_logic tatami_logic
	touch $@

$(VENV)/installed-%: $(VENV)/installed
	$(INSTALL) --editable '.[$*]'
	touch $@

sample: $(VENV)/installed
	$(NOGUESS) report --out sample-report

check: $(VENV)/installed
	$(NOGUESS) tatami check $(or $(BOARDS),corpus/tatami/levels.jsonl) --strict

# What some tests use if it is there: axe-core on the report, actionlint on the manual's workflow.
tools: $(VENV)/installed
	npm install --silent --no-package-lock --prefix $(VENV)/tools axe-core
	if command -v micromamba >/dev/null && ! command -v actionlint >/dev/null; then \
		micromamba create -q -y -p $(VENV)/tools/actionlint -c conda-forge actionlint; \
	fi

# EFFORT=5 gives each property test five times the examples.
test: $(VENV)/installed-dev
	$(BIN)/python -m pytest -q --numprocesses auto --maxprocesses 4 --dist worksteal

lint: $(VENV)/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports --no-cache

TECHNIQUES = touch mat-taken last-number mat-place line-full line-needs mat-supply run-spacing

corpus: $(VENV)/installed
	mkdir -p $(INTO)/corpus/tatami $(INTO)/corpus/pairs
	$(NOGUESS) tatami generate --level 1-40 --count 25 --out $(INTO)/corpus/tatami/levels.jsonl
	$(dir $(NOGUESS))python corpus/failing.py $(INTO)/corpus/tatami/failing.jsonl
	mkdir -p $(INTO)/corpus/lessons
	for technique in $(TECHNIQUES); do \
		$(NOGUESS) tatami generate --size 8 --mat 4 --teach $$technique || exit; \
	done > $(INTO)/corpus/lessons/tatami.jsonl
	$(NOGUESS) pairs generate --level 1-20 --count 3 --out $(INTO)/corpus/pairs/levels.jsonl
	cd $(INTO) && $(abspath $(NOGUESS)) report corpus/tatami corpus/pairs --out reports

# index.html isn't compared: its charts change with matplotlib's version.
fresh: $(VENV)/installed
	@set -e; remade=$$(mktemp -d); trap 'rm -rf "$$remade"' EXIT; \
	$(MAKE) --no-print-directory corpus INTO="$$remade"; \
	for folder in corpus/tatami corpus/lessons corpus/pairs reports; do \
		diff -rq -x index.html $$folder "$$remade/$$folder" \
			|| { echo "$$folder is stale: run make corpus"; exit 1; }; \
	done

picture: $(VENV)/installed-dev
	$${CHROMIUM:-chromium} --headless $$([ "$$(id -u)" = 0 ] && echo --no-sandbox) \
		--disable-background-networking --hide-scrollbars --window-size=1160,1040 \
		--screenshot=docs/report.png reports/index.html

bench: $(VENV)/installed-bench
	$(BIN)/python benchmarks/run.py
	$(BIN)/python benchmarks/release.py

fuzz: $(VENV)/installed-dev $(VENV)/installed-fuzz
	for target in readers speed proofs; do \
		$(BIN)/python tests/fuzz.py $$target -max_total_time=$(or $(FUZZ_SECONDS),120) || exit; \
	done

mutate: $(VENV)/installed-dev $(VENV)/installed-mutate
	$(BIN)/python tests/mutate.py $(MODULES)
