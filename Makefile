PYTHON ?= python3
export PATH := $(CURDIR)/.venv/bin:$(PATH)

.PHONY: run test lint pytest chromium

run: .venv/installed
	.venv/bin/snakemake --cores all

test: .venv/installed chromium
	$(MAKE) --jobs 2 lint pytest

lint: .venv/installed
	.venv/bin/ruff check
	.venv/bin/ruff format --check
	.venv/bin/mypy

pytest: .venv/installed
	.venv/bin/pytest --numprocesses 2 --dist loadgroup

.venv/installed: pyproject.toml requirements.lock
	test -x .venv/bin/pip || $(PYTHON) -m venv .venv
	.venv/bin/pip install --quiet --no-compile --constraint requirements.lock --editable '.[dev]'
	.venv/bin/python -m compileall -qq -j 0 .venv/lib || true  # on all cores, unlike pip
	touch $@

# The report is tested in a browser: the system's if there is one, or else Debian's or Playwright's.
chromium: .venv/installed
	@command -v chromium || command -v chromium-browser || command -v google-chrome || \
	if [ "$$(id -u)" = 0 ] && [ -f /etc/debian_version ]; \
	then apt-get update -qq && apt-get install -qq --yes --no-install-recommends chromium; \
	else .venv/bin/playwright install --only-shell chromium; fi
