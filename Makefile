PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test test-install lint benchmarks

run: .venv/installed
	$(BIN)/optprec

test: .venv/installed-dev
	$(BIN)/pytest --numprocesses=2 --dist=loadfile

test-install: .venv/installed-dev
	$(BIN)/pytest -m install

lint: .venv/installed-dev node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	npm run --silent lint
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

node_modules: package.json
	npm install --no-package-lock --no-audit --no-fund
	touch $@
