"""Ingest and select the to-dos to train on."""
