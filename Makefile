PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# Python compiles the few modules that are used as it loads them, which is quicker than pip compiling all.
INSTALL := -m pip install --quiet --disable-pip-version-check --no-compile
unexport PYTHONDONTWRITEBYTECODE

.PHONY: all long test test-lowest lint slurm-test wine-test benchmarks

all long: $(VENV)/.installed
	@$(BIN)/gridproof run $@ $(ARGS)

test: $(VENV)/.installed-dev
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadgroup $(ARGS)

# The tests, in an environment with the lowest version of each dependency that pyproject.toml allows.
test-lowest: $(VENV)-lowest/.installed
	$(VENV)-lowest/bin/pytest $(ARGS)

$(VENV)-lowest/.installed: pyproject.toml
	$(PYTHON) -m venv $(@D)
	sed -nE 's/^    "([a-z0-9-]+)[^>]*>=([^,;"]+)[^;"]*([^"]*).*/\1==\2\3/p' pyproject.toml > $(@D)/lowest.txt
	$(@D)/bin/python $(INSTALL) --constraint $(@D)/lowest.txt --editable '.[test]'
	@touch $@

lint: $(VENV)/.installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/snakemake --lint

slurm-test: $(VENV)/.installed-slurm
	tests/workflow/slurm/run $(abspath $(BIN))

wine-test:
	tests/wine/run $(ARGS)

benchmarks: $(VENV)/.installed-benchmark
	$(BIN)/python -m benchmarks $(ARGS)

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed: make PYTHON=...")'
	@$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing gridproof and its dependencies into $(VENV)"
	@$(BIN)/python $(INSTALL) --constraint constraints.txt --editable .
	@touch $@

# One stamp for each extra in pyproject.toml.
$(VENV)/.installed-%: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python $(INSTALL) --constraint constraints.txt --editable '.[$*]'
	@touch $@ $(VENV)/.installed
