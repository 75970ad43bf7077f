PYTHON ?= python3
export PATH := $(CURDIR)/.venv/bin:$(PATH)
# Compiling only the modules that get imported is far quicker than compiling all that are installed.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run bundle results test check lint pytest chromium

run: .venv/installed
	.venv/bin/snakemake --cores all

# Replace the model that the package holds. Each commit of it adds 6 MB to the repository.
bundle: .venv/installed
	.venv/bin/snakemake --cores all models/probes.json
	.venv/bin/python scripts/bundle.py .

# Measure again every table of the README and the docs. DATA is the folder of public data.
results: .venv/installed
	.venv/bin/python benchmarks/results.py "$(or $(DATA),$(error Name the public data: make results DATA=folder))" $(NAMES)

test:
	$(MAKE) --jobs 2 lint pytest

# For everyday use: without the tests that build a project.
check: lint chromium
	.venv/bin/pytest --numprocesses 2 -m 'not slow'

lint: .venv/installed
	.venv/bin/ruff check
	.venv/bin/ruff format --check
	.venv/bin/lint-imports --no-cache
	.venv/bin/mypy

pytest: .venv/installed chromium
	@$(HAS_CHROMIUM) || .venv/bin/playwright install --only-shell chromium
	.venv/bin/pytest --numprocesses 2 --dist loadgroup

# NLTK's corpora take minutes to unpack on one core, so the packages are installed meanwhile.
CUDA = $(shell command -v nvidia-smi >/dev/null && echo ,cuda)
INSTALL = .venv/bin/pip install --quiet --no-compile --constraint requirements.lock
FETCH_CORPORA = from todolite.resources.language import fetch_nltk_corpora as f; f("wordnet", "framenet_v17")
.venv/installed: pyproject.toml requirements.lock
	test -x .venv/bin/pip || $(PYTHON) -m venv .venv
	$(INSTALL) filelock nltk platformdirs py-rattler
	PYTHONPATH=pipeline .venv/bin/python -c '$(FETCH_CORPORA)' & fetch=$$!; \
	$(INSTALL) --editable '.[dev$(CUDA)]' && wait $$fetch
	touch $@

# The report is tested in a browser: the system's if there is one, or else Debian's or Playwright's.
HAS_CHROMIUM = command -v chromium || command -v chromium-browser || command -v google-chrome
chromium:
	@$(HAS_CHROMIUM) || if [ "$$(id -u)" = 0 ] && [ -f /etc/debian_version ]; \
	then apt-get update -qq && apt-get install -qq --yes --no-install-recommends chromium; fi
