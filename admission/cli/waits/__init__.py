"""The history of waits: what `waits` shows and exports."""
