# Each target makes the virtual environment that it needs.
PYTHON ?= python3
WORKERS ?= 2
BIN := $(if $(filter Windows_NT,$(OS)),Scripts,bin)
PLAY := .venv/$(BIN)
DEV := .venv-dev/$(BIN)
PEERS := .venv-peers/$(BIN)
INSTALL := -m pip install --quiet --constraint constraints.txt

.PHONY: play table test lint quick bench

play: .venv/ready
	$(PLAY)/naval play $(ARGS)

table: .venv/ready
	$(PLAY)/naval table $(ARGS)

test: lint
	$(DEV)/python -m pytest --numprocesses $(WORKERS) --dist worksteal

lint: .venv-dev/ready
	$(DEV)/ruff check .
	$(DEV)/ruff format --check .
	$(DEV)/mypy
	$(DEV)/lint-imports

quick: .venv-dev/ready
	NUMBA_DISABLE_JIT=1 $(DEV)/python -m pytest $(or $(ARGS),tests/rules)

bench: .venv-dev/ready .venv-peers/ready
	$(DEV)/python -m benchmarks.speed --peer-python $(PEERS)/python

.venv/ready: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(PLAY)/python $(INSTALL) --editable .
	touch $@

.venv-dev/ready: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv-dev
	$(DEV)/python $(INSTALL) --editable ".[train,render,cuda,dev]"
	touch $@

.venv-peers/ready: benchmarks/peers.txt
	$(PYTHON) -m venv .venv-peers
	$(PEERS)/python -m pip install --quiet --requirement benchmarks/peers.txt
	touch $@
