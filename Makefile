# Each target installs what it needs into .venv, at the versions in constraints.txt.
PYTHON ?= python3
BIN := .venv/bin
export PATH := $(CURDIR)/$(BIN):$(PATH)
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt $(INSTALL_FLAGS)

.PHONY: install demo test lint bench test-spark bench-spark pins

install: .venv/with-base

demo: .venv/with-base
	$(BIN)/slotbook demo
	$(BIN)/slotbook report -o slotbook-report.html

test: .venv/with-dev
	-scripts/install-system-package chromium chromium
	-scripts/install-system-package chromedriver chromium-driver
	$(BIN)/pytest -n auto --dist loadfile

lint: .venv/with-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache --no-logo
	SLOTBOOK_STORE= SLOTBOOK_WAREHOUSE=:memory: $(BIN)/python scripts/lint_sql.py lint --disable-progress-bar

bench: .venv/with-dev
	$(BIN)/python benchmarks/run.py

test-spark: .venv/with-spark
	scripts/install-system-package java default-jre-headless
	$(BIN)/pytest tests/spark

bench-spark: .venv/with-spark
	scripts/install-system-package java default-jre-headless
	$(BIN)/python benchmarks/spark.py --executors 1
	$(BIN)/python benchmarks/spark.py --executors 2

# Resolves every extra afresh and writes down the result.
pins:
	$(PYTHON) -m venv --clear .venv-pins
	.venv-pins/bin/pip install --quiet --editable '.[dev,spark]'
	{ echo '# The versions that development and CI use. Written by `make pins`.'; \
	  .venv-pins/bin/pip list --format freeze --exclude-editable --exclude pip --exclude setuptools; } > constraints.txt
	rm -r .venv-pins

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; (3, 11) <= sys.version_info < (3, 14) or sys.exit("slotbook needs Python 3.11 to 3.13: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

# Only the extra's own packages, since installing slotbook again would take it from under a check that is running.
.venv/with-spark: .venv/with-dev
	$(BIN)/python -c 'import sys, tomllib; print(*tomllib.load(sys.stdin.buffer)["project"]["optional-dependencies"]["spark"], sep="\n")' \
	  < pyproject.toml > $@.txt
	$(INSTALL) --requirement $@.txt
	touch $@

.venv/with-%: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --editable '.$(if $(filter base,$*),,[$*])'
	touch $@
