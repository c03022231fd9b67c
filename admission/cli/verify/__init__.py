"""Tiny jobs that settle what only a real cluster can: what `verify` does."""
