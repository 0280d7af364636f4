# `make demo` installs everything, serves the dashboard on PORT and runs the pipeline behind it.
# PROFILE names a profile of pipeline/profiles.yaml; PYTHON names the interpreter (3.11 or later).
PORT ?= 8501
PYTHON ?= python3
VENV := .venv
export PATH := $(CURDIR)/$(VENV)/bin:$(PATH)

ifneq ($(wildcard ../shared/corpora),)
export CSCORE_MIRROR ?= ../shared/corpora
endif

# The tests of Ray, the wheel and the real corpora, which only `make test-all` runs.
SLOW_TESTS := tests/experiments/test_cluster.py tests/test_wheel.py tests/test_real_corpora.py

.PHONY: demo repro test test-all setup

demo: setup
	$(VENV)/bin/python -m dashboard.demo $(PORT) make --no-print-directory repro

repro: setup
	@$(VENV)/bin/python -m pipeline.profile $(PROFILE)
	$(VENV)/bin/dvc repro

test: setup
	$(VENV)/bin/ruff check .
	$(VENV)/bin/ruff format --check .
	$(VENV)/bin/mypy
	$(VENV)/bin/lint-imports
	$(VENV)/bin/pytest --numprocesses 2 --dist worksteal $(addprefix --ignore=,$(SLOW_TESTS))

test-all: test
	$(VENV)/bin/pytest --numprocesses 2 --dist loadfile $(SLOW_TESTS)

setup: $(VENV)/.installed

$(VENV)/.installed: pyproject.toml constraints.txt
	test -x $(VENV)/bin/pip || $(PYTHON) -m venv $(VENV)
	$(VENV)/bin/python -m pip install --constraint constraints.txt --editable '.[workbench,ray,ready,dev]'
	touch $@
