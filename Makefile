PYTHON ?= python3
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

.PHONY: bench build dashboard data export report setup lint test

build: .venv/.core
	@$(BIN)/python -m recaudit.commands.build

export: .venv/.core $(if $(RECAUDIT_INPUT)$(RECAUDIT_VARS),build)
	@$(BIN)/python -m recaudit.commands.export

dashboard report: .venv/.charts $(if $(RECAUDIT_INPUT)$(RECAUDIT_VARS),build)
	@$(BIN)/python -m recaudit.commands.$@

data: .venv/.core
	@$(BIN)/python -m recaudit.commands.data

bench: .venv/.core
	@$(BIN)/python benchmarks/run.py

setup: .venv/.core

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	RECAUDIT_DB=:memory: $(BIN)/sqlfluff lint models tests/dbt

test: lint .venv/.charts
	$(BIN)/pytest --numprocesses 2 --dist loadfile

.venv/.core: pyproject.toml requirements/lock.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "recaudit needs Python 3.11 or newer: pass PYTHON=...")'
	$(PYTHON) -m venv .venv
	$(INSTALL) '.[torch]'
	@touch $@

.venv/.charts: .venv/.core
	@echo 'Installing dbt Charts, once.'
	$(INSTALL) '.[charts]'
	@touch $@

.venv/.dev: .venv/.core
	$(INSTALL) '.[dev]'
	@touch $@
