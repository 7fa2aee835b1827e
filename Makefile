PYTHON ?= python3
SPACE_PYTHON ?= python3.12
BIN := .venv/bin

SCRIPTS := mlm/web

.PHONY: run test lint bench rehearse front-matter

run: .venv/run-ready
	$(BIN)/python -m mlm serve --open

test: .venv/test-ready
	$(BIN)/python tests/browser/chromium.py
	$(BIN)/python -m pytest

lint: .venv/test-ready .ci/node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	.ci/node_modules/.bin/eslint --config .ci/eslint.config.mjs $(SCRIPTS)
	.ci/node_modules/.bin/prettier --print-width 120 --check "$(SCRIPTS)/**/*.js"

bench: .venv/test-ready
	$(BIN)/python tests/browser/chromium.py
	$(BIN)/python -m benchmarks $(ONLY)

rehearse: .venv/test-ready
	$(BIN)/python -m tests.space.rehearse --python $(SPACE_PYTHON)

front-matter: .venv/run-ready
	$(BIN)/python -m tests.space.front_matter

.ci/node_modules: .ci/package.json
	npm install --prefix .ci --no-package-lock --no-audit --no-fund
	touch $@

.venv/run-ready: requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --editable .
	touch $@

.venv/test-ready: .venv/run-ready
	$(BIN)/python -m pip install --editable ".[dev]"
	touch $@
