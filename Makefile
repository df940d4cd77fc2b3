PYTHON ?= python3
ENGINE ?= duckdb
BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --constraint requirements/lock.txt --editable

# Users' text travels through the environment, so that neither make, the shell nor Jinja reads it as code.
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
export PYTHONPATH := python_models

ifeq ($(filter duckdb spark,$(ENGINE)),)
$(error ENGINE is $(ENGINE), but must be duckdb or spark)
endif
ON_SPARK := $(filter spark,$(ENGINE))

ifneq ($(and $(ON_SPARK),$(filter export,$(MAKECMDGOALS))),)
$(error make export reads a DuckDB build. On Spark, train on the tables splits and test_cases)
endif

.PHONY: bench build dashboard data export fit report setup lint test test-spark

build: .venv/.core $(if $(ON_SPARK),.venv/.spark)
	@$(BIN)/python -m recaudit.commands.$(if $(ON_SPARK),spark_build,build)

fit: $(if $(ON_SPARK),.venv/.spark)
	$(if $(ON_SPARK),,$(error make fit is for ENGINE=spark. On DuckDB, make build fits the learned models))
	@$(BIN)/python -m recaudit.commands.spark_fit

export: .venv/.core $(if $(RECAUDIT_INPUT)$(RECAUDIT_VARS),build)
	@$(BIN)/python -m recaudit.commands.export

dashboard report: .venv/.charts $(if $(RECAUDIT_INPUT)$(RECAUDIT_VARS),build)
	@$(BIN)/python -m recaudit.commands.$@

data: .venv/.core
	@$(BIN)/python -m recaudit.commands.data

bench: .venv/.core
	@$(BIN)/python benchmarks/run.py

setup: .venv/.core $(if $(ON_SPARK),.venv/.spark)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	RECAUDIT_DB=:memory: $(BIN)/sqlfluff lint models tests/dbt

test: lint .venv/.charts
	$(BIN)/pytest --numprocesses 2 --dist loadfile

test-spark: .venv/.dev .venv/.spark
	$(BIN)/pytest tests/spark$(if $(ONLY), -k '$(ONLY)')

.venv/.core: pyproject.toml requirements/lock.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "recaudit needs Python 3.11 or newer: pass PYTHON=...")'
	$(PYTHON) -m venv .venv
	$(INSTALL) '.[torch]'
	@touch $@

.venv/.charts: .venv/.core
	@echo 'Installing dbt Charts, once.'
	$(INSTALL) '.[charts]'
	@touch $@

.venv/.spark: .venv/.core
	$(INSTALL) '.[spark]'
	@touch $@

.venv/.dev: .venv/.core
	$(INSTALL) '.[dev]'
	@touch $@
