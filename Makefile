PYTHON ?= python3
BIN := .venv/bin
PROTOC := PATH="$(CURDIR)/$(BIN):$$PATH" $(BIN)/python -m grpc_tools.protoc -Iproto

.PHONY: setup demo test lint proto

setup: .venv/installed
	@scripts/need redis-server

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@

demo: setup
	$(BIN)/irwatch demo

test: setup
	@scripts/need strace
	$(BIN)/pytest

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	scripts/buf lint

# The stubs are committed, so that installing needs no compiler.
proto:
	$(PROTOC) --python_out=. --mypy_out=quiet:. proto/irwatch/v1/*.proto
	$(PROTOC) --grpc_python_out=. --mypy_grpc_out=quiet:. proto/irwatch/v1/service.proto
