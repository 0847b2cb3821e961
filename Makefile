# Each target installs what it needs into .venv.
PYTHON ?= python3
BIN := .venv/bin

STUDIES := overview advanced-shooting weather boats mass-combat d20-tactics

.PHONY: report reports test test-all test-lowest lint bench bench-play lab notebooks docs

report: .venv/with-core
	$(BIN)/steelyard weigh examples/furious-charge.toml --out reports/furious-charge.pdf

reports: report $(STUDIES:%=report-%)

report-%: .venv/with-core
	$(BIN)/steelyard report $* --out reports/$*.pdf

test: .venv/with-test
	$(BIN)/python -m pytest --numprocesses 2 --dist loadfile

test-all: .venv/with-test
	$(BIN)/python -m pytest --numprocesses 2 --dist loadfile -m ""

# The oldest version of each dependency that pyproject.toml allows. TESTS=tests/own runs a part.
test-lowest: .venv-lowest/ready
	.venv-lowest/bin/python -m pytest --numprocesses 2 --dist loadfile $(TESTS)

lint: .venv/with-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/with-test
	$(BIN)/python benchmarks/run.py

# How well the troops play. ARGS="--quick riders" runs a part.
bench-play: .venv/with-core
	$(BIN)/python benchmarks/play.py $(ARGS)

lab: .venv/with-notebooks
	$(BIN)/jupyter lab notebooks

notebooks: .venv/with-notebooks
	$(BIN)/jupyter execute --inplace notebooks/*.ipynb

docs: .venv/with-core
	$(BIN)/python docs/generate.py

.PRECIOUS: .venv/with-%
.venv/with-%: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Steelyard needs Python 3.11 or later: try make PYTHON=python3.12")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".$(filter-out [core],[$*])"
	touch $@

.venv-lowest/ready: pyproject.toml
	$(PYTHON) -m venv --clear .venv-lowest
	.venv-lowest/bin/python -m pip install --quiet --disable-pip-version-check uv
	.venv-lowest/bin/uv pip install --quiet --python .venv-lowest --resolution lowest-direct --editable ".[test]"
	touch $@
