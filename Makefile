PYTHON ?= python3
BIN := .venv/bin

.PHONY: all setup test lint format bundle installer installer-check released bench picture icons languages profile reference manual lock

all: setup
	$(BIN)/python build.py

setup:
	@$(PYTHON) tools/set_up.py

test: setup
	$(BIN)/pytest -n auto --dist loadfile --no-loadscope-reorder

# Not a prerequisite, so that the Python is checked or formatted even where there is no Node.
define install-script-tools
@command -v node >/dev/null && command -v npm >/dev/null || \
	{ echo "make $@ needs Node.js and npm for the scripts in templates/. Install both, and run it again." >&2; exit 1; }
@cmp -s package-lock.json node_modules/.installed || { npm ci && cp package-lock.json node_modules/.installed; }
endef

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(install-script-tools)
	node_modules/.bin/biome check --error-on-warnings
	node_modules/.bin/tsc --build
	node tools/bundle/bundle.mjs --check

format: setup
	$(BIN)/ruff check --fix-only --quiet .
	$(BIN)/ruff format --quiet .
	$(install-script-tools)
	node_modules/.bin/biome check --write --linter-enabled=false

# Run after changing package.json or tools/bundle/libraries.js.
bundle:
	$(install-script-tools)
	node tools/bundle/bundle.mjs

# Needs micromamba, and takes some minutes. The installer goes in dist/.
installer: setup
	$(BIN)/python -m tools.installer.make

installer-check: setup
	$(BIN)/python -m tools.installer.check

released: setup
	$(BIN)/python tools/released.py

bench: setup
	$(BIN)/python tools/bench.py $(CASES)

picture: setup
	$(BIN)/python tools/picture.py
	$(BIN)/python tools/starter_pictures.py
	$(BIN)/python tools/insert_pictures.py

icons: setup
	$(BIN)/python tools/pack_icons.py

languages: setup
	$(BIN)/python tools/pack_languages.py

profile: setup
	$(BIN)/python tools/colour_profile.py

# Run after changing a setting, a command, a code or any other name that the manual lists.
reference: setup
	$(BIN)/python tools/reference.py

manual: reference
	$(BIN)/python tools/manual.py

# Run after changing the dependencies in pyproject.toml.
lock:
	$(BIN)/uv pip compile pyproject.toml --extra dev --universal --python-version 3.11 \
		--no-header --no-annotate --quiet -o requirements.lock
