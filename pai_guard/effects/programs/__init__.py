"""Handlers for programs whose effects a table cannot state, one module per family."""
