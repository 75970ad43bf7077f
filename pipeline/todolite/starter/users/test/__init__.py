"""The invented users that only score the commands."""

from pathlib import Path

TEST_USERS = sorted(Path(__file__).parent.glob("*.yaml"))
