PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check

.PHONY: site serve test lint sweep bench fonts lock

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

sweep: $(READY)
	$(BIN)/python -m tests.sweep

bench: $(READY)
	$(BIN)/python -m tests.benchmarks

fonts: $(READY) node_modules
	$(BIN)/python tools/subset_fonts.py

# Keeps the versions that still fit pyproject.toml. UPGRADE=1 takes the newest instead.
lock: | $(BIN)/uv
	$(BIN)/uv pip compile pyproject.toml --group dev --universal --python-version 3.11 \
		--generate-hashes --custom-compile-command "make lock" --no-annotate --quiet \
		--output-file requirements.txt $(if $(UPGRADE),--upgrade)

$(BIN)/uv:
	@$(MAKE) --no-print-directory $(READY)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("error: $(PYTHON) is Python %d.%d, but 3.11 or later is needed; name one, as in: make site PYTHON=python3.12" % sys.version_info[:2])'
	$(PYTHON) -m venv --clear .venv

$(READY): pyproject.toml requirements.txt | $(BIN)/pip
	@echo "Installing the locked packages into .venv"
	@$(INSTALL) --require-hashes --only-binary :all: --requirement requirements.txt
	@$(INSTALL) --no-index --no-build-isolation --editable . || { echo "If pyproject.toml has changed, run: make lock"; exit 1; }
	@# Python reads this pointer to the checkout in the locale's encoding; a relative path is ASCII.
	@for pointer in .venv/lib/*/site-packages/*rl_notes.pth; do rm $$pointer; echo ../../../.. > $$pointer; done
	@touch $@

node_modules: package-lock.json
	npm ci --no-audit --no-fund
	touch $@
