"""Another node for one of a job's: what `replace` does."""
