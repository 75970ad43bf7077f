"""The invented users that calibrate the commands."""

from pathlib import Path

VALIDATION_USERS = sorted(Path(__file__).parent.glob("*.yaml"))
