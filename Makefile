PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint bench

run: .venv/run-ready
	$(BIN)/python -m mlm serve --open

test: .venv/test-ready
	$(BIN)/python tests/browser/chromium.py
	$(BIN)/python -m pytest

lint: .venv/test-ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

bench: .venv/test-ready
	$(BIN)/python tests/browser/chromium.py
	$(BIN)/python -m benchmarks $(ONLY)

.venv/run-ready: requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --editable .
	touch $@

.venv/test-ready: .venv/run-ready
	$(BIN)/python -m pip install --editable ".[dev]"
	touch $@
