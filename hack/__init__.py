"""Tools for working on flexkeeper. They are not in the wheel."""
