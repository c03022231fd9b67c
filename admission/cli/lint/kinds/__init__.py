"""Where each kind of job keeps its pod templates, and how many pods it makes of them, as Kueue counts."""
