"""Whether a cluster is set up for flexkeeper: what `doctor` shows."""
