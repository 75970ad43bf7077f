"""Runs whatever stages it is handed, and knows when they are stale."""
