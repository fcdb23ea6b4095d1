PYTHON ?= python3
BIN := .venv/bin

.PHONY: run check test test-js test-floors test-install lint benchmarks

run: .venv/installed
	$(BIN)/optprec

# All that needs no browser, to run before a commit. Two test processes fill two cores, and the
# threads of BLAS and OpenMP would only wait for each other: some tests then take ten times as long.
check: lint test-js
	OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 \
		$(BIN)/pytest --quiet --numprocesses=2 --dist=loadfile --ignore=tests/browser

test: .venv/installed-dev node_modules
	$(BIN)/pytest --numprocesses=2 --dist=loadfile

test-js: .venv/installed-dev
	OPTPREC_PYTHON=$(BIN)/python node --test tests/js/*.test.js

# The core's tests, on the oldest versions that requirements.txt allows.
test-floors: .venv-floors/installed
	.venv-floors/bin/pytest --numprocesses=2 --dist=loadfile tests/core tests/released/test_pickles.py

test-install: .venv/installed-dev
	$(BIN)/pytest -m install

lint: .venv/installed-dev node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	npm run --silent lint
	$(BIN)/python -m tests.support.declarations
	npm run --silent types

benchmarks: .venv/installed-dev
	$(BIN)/python -m benchmarks

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "This needs Python 3.11 or newer: try make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/installed: requirements.txt pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/installed-dev: requirements.txt pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch .venv/installed $@

.venv-floors/installed: requirements.txt
	$(PYTHON) -m venv --clear .venv-floors
	sed -E '/^(streamlit|plotly|latex|markdown|mdit|segno)/d; s/>=/==/' requirements.txt > .venv-floors/floors.txt
	.venv-floors/bin/python -m pip install --quiet --requirement .venv-floors/floors.txt \
		distributed hypothesis odfpy openpyxl psutil 'pytest>=9' pytest-xdist xlwt
	touch $@

node_modules: package.json
	npm install --no-package-lock --no-audit --no-fund
	touch $@
