WANTED_PYTHON := $(shell cat .python-version)
PYTHON ?= $(firstword $(shell command -v python$(WANTED_PYTHON)) python3)
ENGINE ?= duckdb
BIN := .venv/bin
PYTEST := OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist loadfile
INSTALL := $(BIN)/pip install --quiet --constraint requirements/lock.txt --editable

# Users' text travels through the environment, so that neither make nor the shell reads it as code.
unexport INPUT ITEMS VARS NAME FORMAT TO FROM PORT
export RECAUDIT_INPUT := $(value INPUT)
export RECAUDIT_ITEMS := $(value ITEMS)
export RECAUDIT_VARS := $(value VARS)
export RECAUDIT_FORMAT := $(value FORMAT)
export RECAUDIT_TO := $(value TO)
export RECAUDIT_NAME := $(value NAME)
export RECAUDIT_FROM := $(value FROM)
export RECAUDIT_PORT := $(value PORT)
export DO_NOT_TRACK := 1

ifeq ($(filter duckdb spark,$(ENGINE)),)
$(error ENGINE is $(ENGINE), but must be duckdb or spark)
endif
ON_SPARK := $(filter spark,$(ENGINE))

.PHONY: bench build dashboard data export fit report setup lint test test-end-to-end test-spark torch-if-asked

build: setup $(if $(ON_SPARK),,torch-if-asked)
	@$(BIN)/recaudit build --engine $(ENGINE)$(if $(VERBOSE), --verbose)

fit: $(if $(ON_SPARK),setup torch-if-asked)
	$(if $(ON_SPARK),,$(error make fit is for ENGINE=spark. On DuckDB, make build fits the learned models))
	@$(BIN)/recaudit fit$(if $(VERBOSE), --verbose)

dashboard export report: .venv/.core $(if $(RECAUDIT_INPUT)$(RECAUDIT_VARS),build)
	@$(BIN)/recaudit $@

data: .venv/.core
	@$(BIN)/recaudit data

bench: .venv/.torch
	@$(BIN)/python benchmarks/run.py

setup: .venv/.core $(if $(ON_SPARK),.venv/.spark)

torch-if-asked: .venv/.core
	@$(if $(RECAUDIT_VARS),$(BIN)/python -m recaudit.building.neural || $(INSTALL) '.[torch]',:)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	RECAUDIT_DB=:memory: $(BIN)/sqlfluff lint models tests/dbt

test: lint
	$(PYTEST) -m 'not end_to_end'

test-end-to-end: .venv/.dev
	$(PYTEST) -m end_to_end

test-spark: .venv/.dev .venv/.spark
	$(BIN)/pytest tests/spark$(if $(ANSI), --ansi)$(if $(ONLY), -k '$(ONLY)')

.venv/.core: .python-version pyproject.toml requirements/lock.txt
	@$(PYTHON) -c 'import sys; v = "%d.%d" % sys.version_info[:2]; sys.exit(v != "$(WANTED_PYTHON)" and \
		"recaudit needs Python $(WANTED_PYTHON), and this is " + v + ": install it, or pass its path in PYTHON=")'
	test -x $(BIN)/python$(WANTED_PYTHON) || $(PYTHON) -m venv --clear .venv
	$(INSTALL) .
	@touch $@

.venv/.spark .venv/.torch: .venv/.%: .venv/.core
	$(INSTALL) '.[$*]'
	@touch $@

.venv/.dev: .venv/.torch
	$(INSTALL) '.[dev]'
	@touch $@
