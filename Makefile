PYTHON ?= python3
BIN := .venv/bin

.PHONY: all setup test lint format released bench picture icons profile schema lock

all: setup
	$(BIN)/python build.py

setup:
	@$(PYTHON) tools/set_up.py

test: setup
	$(BIN)/pytest -n auto --dist loadfile --no-loadscope-reorder

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: setup
	$(BIN)/ruff check --fix-only --quiet .
	$(BIN)/ruff format --quiet .

released: setup
	$(BIN)/python tools/released.py

bench: setup
	$(BIN)/python tools/bench.py $(CASES)

picture: setup
	$(BIN)/python tools/picture.py

icons: setup
	$(BIN)/python tools/pack_icons.py

profile: setup
	$(BIN)/python tools/colour_profile.py

schema: setup
	$(BIN)/dicepress schema > docs/dicepress.schema.json

# Run after changing the dependencies in pyproject.toml.
lock:
	$(BIN)/uv pip compile pyproject.toml --extra dev --universal --python-version 3.11 \
		--no-header --no-annotate --quiet -o requirements.lock
