PYTHON ?= python3
BIN = .venv/bin

.PHONY: run test lint

run: .venv/.run
	$(BIN)/weathergage serve $(ARGS)

test: .venv/.test
	$(BIN)/pytest -n auto $(ARGS)

lint: .venv/.lint node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports
	npm run --silent lint

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml setup.py | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/.test .venv/.lint: .venv/.%: pyproject.toml setup.py | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable ".[$*]"
	touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --silent
