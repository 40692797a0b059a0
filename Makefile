PYTHON ?= python3
BIN := .venv/bin
PROTOC := PATH="$(CURDIR)/$(BIN):$$PATH" $(BIN)/python -m grpc_tools.protoc -Iproto
DATA ?= ../shared/data

.PHONY: setup demo test fuzz lint proto benchmark accuracy ablations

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
	@scripts/need ip
	@scripts/need chromium
	@scripts/need mosquitto
	@scripts/get-tool mediamtx
	@scripts/get-tool grpcurl
	@test -x .venv/taky/bin/taky || { python3 -m venv .venv/taky && .venv/taky/bin/pip install --quiet taky==0.10 'setuptools<81'; }
	$(BIN)/pytest --numprocesses 2 --dist loadfile

fuzz: setup
	timeout 600 $(BIN)/pytest -k "whatever or any_page_token or any_cursor" --hypothesis-profile fuzz

node_modules/installed: package.json
	@scripts/need npx
	npm install --silent --no-package-lock --no-audit --no-fund
	touch $@

lint: setup node_modules/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx buf lint
	npx eslint

# The stubs are committed, so that installing needs no compiler.
proto:
	$(PROTOC) --python_out=. --mypy_out=quiet:. proto/irwatch/v1/*.proto
	$(PROTOC) --grpc_python_out=. --mypy_grpc_out=quiet:. proto/irwatch/v1/service.proto

.venv-peer/installed: benchmarks/peer-requirements.txt
	$(PYTHON) -m venv .venv-peer
	.venv-peer/bin/pip install --quiet --requirement $<
	touch $@

benchmark: setup .venv-peer/installed
	$(BIN)/python -m benchmarks.throughput

accuracy: setup .venv-peer/installed
	$(BIN)/python -m benchmarks.alerts $(DATA)
	$(BIN)/python -m benchmarks.accuracy $(DATA)

ablations: setup
	$(BIN)/irwatch train $(DATA) --recipe unicd --out runs/unicd
	$(BIN)/irwatch train $(DATA) --recipe benchmarks/recipes/no-tebs.yaml --out runs/no-tebs \
	  --start-from runs/unicd/stage-1.safetensors
	for each in none clahe robust; do \
	  sed "s/enhancement: robust/enhancement: $$each/" benchmarks/recipes/enhancement.yaml > runs/$$each.yaml \
	  && $(BIN)/irwatch train $(DATA) --recipe runs/$$each.yaml --out runs/$$each || exit; \
	done
