PYTHON ?= python3
BIN := .venv/bin
RICE := "search for rice 1 kg, then add 2 of the first result to the cart" --app Shop --device practice

# The tests start Python many times, and each start would compile the source again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test lint slow apk driver phone gif

demo: .venv/installed
	$(BIN)/tapwright practice --reset
	$(BIN)/tapwright run $(RICE)

test: .venv/installed-dev
	$(BIN)/pytest -n 3 --dist worksteal

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

slow: .venv/installed-all
	bash .ci/fetch-models --all
	$(BIN)/pytest -m 'slow or llama or outside or android or thorough'
	$(BIN)/python -m benchmarks

apk:
	bash android/build

driver: apk
	cp build/driver.dex src/tapwright/devices/android/

phone: .venv/installed
	android/phone/run $(if $(APK),"$(APK)")

gif: .venv/installed-all
	$(BIN)/python -m benchmarks.readme_gif

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Tapwright needs Python 3.11 or later. Name one with: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet -c constraints.txt -e .
	@touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet -c constraints.txt -e '.[dev]'
	@touch $@ .venv/installed

.venv/installed-all: .venv/installed-dev
	$(BIN)/pip install --quiet -c constraints.txt -e '.[all]' django-oscar sorl-thumbnail pycountry Whoosh
	$(BIN)/pip install --quiet -c constraints.txt --no-deps miniwob
	npm install --silent --prefix .cache/tiddlywiki tiddlywiki@5.4.1
	npm install --silent --prefix .cache/axe axe-core@4.11.0
	@touch $@
