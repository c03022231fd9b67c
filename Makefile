PYTHON ?= python3
# Each end-to-end worker runs a control plane of its own.
WORKERS ?= 2
SEEDS ?= 1000
FROM ?= 0
BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check --constraint requirements.lock --editable

.PHONY: install demo sandbox test quick lint unit soak e2e chaos e2e-kind e2e-pytorch bench generate lock

install: .venv/.installed

demo sandbox: install
	@$(BIN)/flexkeeper $@ $(ARGS)

test: lint unit e2e

quick: lint
	$(BIN)/pytest -q -n $(WORKERS) --dist worksteal -m 'not slow' tests

lint: .venv/.developing
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

unit: .venv/.developing
	$(BIN)/pytest -q -n $(WORKERS) tests

soak: .venv/.developing
	$(BIN)/python -m tests.fleet --seeds $(SEEDS) --from $(FROM)

e2e: .venv/.developing
	$(BIN)/pytest -q -n $(WORKERS) --dist worksteal e2e

e2e-kind: .venv/.developing
	e2e/kind/run.sh

e2e-pytorch: .venv/.developing .venv-torch/.installed
	TORCH_PYTHON=$(CURDIR)/.venv-torch/bin/python $(BIN)/pytest -q e2e/pytorch/handover.py e2e/pytorch/hang.py

chaos: .venv/.developing
	$(BIN)/pytest -v e2e/chaos --all-faults

bench: .venv/.developing
	$(BIN)/python -m benchmarks.inputs
	$(BIN)/python -m benchmarks.line
	$(BIN)/python -m benchmarks.partitions
	$(BIN)/python -m benchmarks.scrape
	$(BIN)/python -m benchmarks.startup
	$(BIN)/python -m benchmarks.goodput all
	$(BIN)/python -m benchmarks

generate: .venv/.developing
	$(BIN)/python -m hack.generate.files .

lock: $(BIN)/pip
	$(BIN)/pip install --quiet uv
	$(BIN)/uv pip compile pyproject.toml --quiet --all-extras --universal --python-version 3.11 \
		--no-annotate --no-header --output-file requirements.lock

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("flexkeeper needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml requirements.lock | $(BIN)/pip
	$(INSTALL) '.[sandbox]'
	@touch $@

.venv/.developing: pyproject.toml requirements.lock | $(BIN)/pip
	$(INSTALL) '.[gcp,sandbox,dev]'
	@touch $@ .venv/.installed

# PyTorch is large, and only one test needs it.
.venv-torch/.installed:
	$(PYTHON) -m venv .venv-torch
	.venv-torch/bin/pip install --quiet --disable-pip-version-check torch==2.13.0
	@touch $@
