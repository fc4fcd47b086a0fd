PYTHON ?= python3
BIN := .venv/bin
# Tests start the program many times, and compiling it afresh would double each start.
unexport PYTHONDONTWRITEBYTECODE
# So that a set of strings has the same order in every run of the tests.
test faults: export PYTHONHASHSEED ?= 0
# The commands for a family's own computer, and the processes that they start.
ON_ANY_COMPUTER := $(addprefix -m companion.cli.,card coupon firmware sim) \
	-m companion.audio.voice.piper_process -p companion.coach.worker

.PHONY: play test faults lint words puzzles picture hardware circuits virtual-pi

play: .venv/installed  ## Open the simulator. Pass flags as ARGS="--board cross4".
	$(BIN)/aggravation sim $(ARGS)

test: .venv/installed-dev
	$(BIN)/pytest -q -n auto -m "not slow" $(ARGS)

faults: .venv/installed-dev  ## The fault tests at full size: kills, presses, and power cuts as root.
	FAULTS=full $(BIN)/pytest -q -n auto tests/faults $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32 $(ON_ANY_COMPUTER)
	$(BIN)/mypy --platform darwin --cache-dir .mypy_cache/darwin $(ON_ANY_COMPUTER)
	$(BIN)/lint-imports

words: .venv/installed  ## Bring the translations into step with the code, and list what they lack.
	$(BIN)/python -m tests.generators.translations

puzzles: .venv/installed  ## Make the shipped stock of puzzles again, and check it.
	$(BIN)/python -m tests.generators.puzzle_stock
	rm -f build/puzzle-rollouts.json
	$(BIN)/python -m tests.generators.puzzle_check

picture: .venv/installed-dev  ## Make the pictures in the manual, and screenshot each moment into build/moments.
	$(BIN)/python -m tests.pictures
	$(BIN)/python -m tests.web.moments
	$(BIN)/python -m tests.pictures.film

hardware: .venv/installed-dev  ## Generate the build files. Pass flags as ARGS="--board cross4".
	$(BIN)/python -m hardware $(ARGS)

circuits: .venv/installed-dev  ## Generate the circuit boards. It needs KiCad 9 and ngspice.
	$(BIN)/python -m hardware.circuits $(ARGS)

virtual-pi: .venv/installed  ## Boot a prepared card under QEMU, and play on it. Needs root.
	$(BIN)/python -m tests.virtual_pi $(ARGS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "This needs Python 3.11 or newer. Name one, as in: make PYTHON=python3.12"; exit 1; }
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@ .venv/installed
