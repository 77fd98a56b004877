# Every target sets up what it needs in .venv. Python 3.11 or later must be installed.
PYTHON ?= python3

.PHONY: help generate test check lint bench fuzz

help: ## List these targets
	@sed -n 's/^\([a-z]*\):.*## /\1:/p' Makefile | awk -F: '{printf "make %-9s %s\n", $$1, $$2}'

generate: .venv/dev.installed ## Rebuild the bundled modules and the example's
	.venv/bin/flatbind generate
	cd examples/downstream && ../../.venv/bin/flatbind generate

test: .venv/dev.installed ## Run the tests (ARGS goes to pytest)
	.venv/bin/pytest -n auto --dist loadgroup $(ARGS)

check: .venv/dev.installed ## Fail unless the committed modules are up to date
	.venv/bin/flatbind generate --check
	cd examples/downstream && ../../.venv/bin/flatbind generate --check

lint: .venv/dev.installed ## Run ruff, black and mypy
	.venv/bin/ruff check .
	.venv/bin/black --check .
	.venv/bin/mypy --strict

bench: .venv/bench.installed ## Time flatbind beside its peers (takes ARGS)
	.venv/bin/python -m benchmarks $(ARGS)

fuzz: .venv/fuzz.installed ## Fuzz the grammars and the readers (takes ARGS)
	.venv/bin/python -m fuzz $(ARGS)

.venv/bin/pip:
	$(PYTHON) -m venv .venv

# Installs the extra that the stamp is named after.
.venv/%.installed: pyproject.toml | .venv/bin/pip
	.venv/bin/python -m pip install --quiet --disable-pip-version-check --editable ".[$*]"
	@touch $@
