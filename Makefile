PYTHON ?= python3
BIN := .venv/bin
# The tests start the program hundreds of times, and each start would compile it again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: install demo test trials lint lint-python lint-js lock

install: .venv/installed

demo: install
	REVIEWLOOP_DATA_DIR=.demo $(BIN)/reviewloop serve --demo $(ARGS)

# One process more than two cores, since many tests wait for a browser or a server.
# Each takes a run of neighbouring tests, which share what is slow to import or start, and then helps the others.
test: .venv/installed-dev
	$(BIN)/pytest -n 3 --dist worksteal -m "not trial" $(ARGS)

trials: .venv/installed-dev
	$(BIN)/pytest -n 2 --maxschedchunk 1 -m trial $(ARGS)

lint: lint-python lint-js

lint-python: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Needs npm.
lint-js:
	npx --yes @biomejs/biome@2.6.12 lint --error-on-warnings

# Needs uv. Pins every dependency, for every platform, but for the extra "local": its build depends on the machine.
lock:
	uv pip compile --quiet --universal --python-version 3.11 --extra dev --no-header --no-annotate \
		pyproject.toml --output-file constraints.txt

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint constraints.txt --editable ".[dev]"
	touch $@ .venv/installed
