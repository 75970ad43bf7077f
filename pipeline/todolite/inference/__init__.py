"""Exported model folders name a module here, so it stays."""
