PYTHON ?= python3
export PATH := $(CURDIR)/.venv/bin:$(PATH)

.PHONY: run test chromium

run: .venv/installed
	.venv/bin/snakemake --cores all

test: .venv/installed chromium
	.venv/bin/ruff check
	.venv/bin/ruff format --check
	.venv/bin/mypy
	.venv/bin/pytest

.venv/installed: pyproject.toml requirements.lock
	test -x .venv/bin/pip || $(PYTHON) -m venv .venv
	.venv/bin/pip install --quiet --constraint requirements.lock --editable '.[dev]'
	touch $@

# The report is tested in a browser: the system's if there is one, or else Debian's or Playwright's.
chromium: .venv/installed
	@command -v chromium || command -v chromium-browser || command -v google-chrome || \
	if [ "$$(id -u)" = 0 ] && [ -f /etc/debian_version ]; \
	then apt-get update -qq && apt-get install -qq --yes --no-install-recommends chromium; \
	else .venv/bin/playwright install --only-shell chromium; fi
