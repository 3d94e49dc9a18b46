PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready
SYNC := $(BIN)/uv sync --locked --inexact --quiet --python $(BIN)/python

.PHONY: site serve test lint bench fonts

site: $(READY)
	$(BIN)/rl-notes build

serve: $(READY)
	$(BIN)/rl-notes serve

test: $(READY)
	$(BIN)/rl-notes check
	$(BIN)/pytest --numprocesses=auto --maxprocesses=4 --dist=worksteal

lint: $(READY) node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	npx biome ci --error-on-warnings

bench: $(READY)
	$(BIN)/python -m tests.benchmarks

fonts: $(READY) node_modules
	$(BIN)/python tools/subset_fonts.py

$(BIN)/uv:
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check uv

$(READY): pyproject.toml uv.lock | $(BIN)/uv
	@echo "Installing the locked packages into .venv"
	@$(SYNC) --no-install-project --compile-bytecode
	@$(SYNC)
	@# Python reads this pointer to the checkout in the locale's encoding; a relative path is ASCII.
	@for pointer in .venv/lib/*/site-packages/*rl_notes.pth; do rm $$pointer; echo ../../../.. > $$pointer; done
	@touch $@

node_modules: package-lock.json
	npm ci --no-audit --no-fund
	touch $@
