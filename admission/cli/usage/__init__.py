"""Hours, spending and waste over a window, and a job's story: what `usage` shows."""
