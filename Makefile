PYTHON ?= python3
SPACE_PYTHON ?= python3.12
BIN := .venv/bin

SCRIPTS := mlm/web

.PHONY: run test test-models lint bench rehearse front-matter

run: .venv/run-ready
	$(BIN)/python -m mlm serve --open

# Two processes, so that the first one's models are freed before Chromium starts.
test: .venv/test-ready
	$(BIN)/python tests/browser/chromium.py
	$(BIN)/python -m pytest --ignore tests/browser
	$(BIN)/python -m pytest tests/browser

test-models: .venv/test-ready
	$(BIN)/python -m pytest --ignore tests/browser -m "every_model or long_text"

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
