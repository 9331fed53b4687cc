# Each target sets up what it needs in .venv, at the versions in constraints.txt.
ifeq ($(OS),Windows_NT)
PYTHON ?= python
BIN := .venv/Scripts
else
PYTHON ?= python3
BIN := .venv/bin
endif
# Installing compiles them.
CATALOGUES := $(wildcard bot/locale/*/LC_MESSAGES/*.po)

.PHONY: demo run test lint bench soak

demo: .venv/demo
	$(BIN)/tableside demo

run: .venv/bot
	@$(BIN)/tableside

test: .venv/dev
	$(BIN)/pytest -n auto --dist worksteal

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/dev
	$(BIN)/python -m benchmarks

soak: .venv/dev
	TABLESIDE_SOAK=1 $(BIN)/pytest -n auto --dist worksteal tests/process tests/cogs/test_random_player.py tests/cogs/test_people.py

.venv/pyvenv.cfg:
	@$(PYTHON) -c 'import sys; sys.exit("Tableside needs Python 3.11 or later: try make PYTHON=python3.11" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv

.venv/bot .venv/demo .venv/dev: pyproject.toml constraints.txt $(CATALOGUES) | .venv/pyvenv.cfg
	$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e '.$(if $(filter bot,$(@F)),,[$(@F)])'
	@touch $@
