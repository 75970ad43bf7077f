"""Invented users."""
