"""Match the nodes that jobs leave with the jobs of their namespace that wait. `capacity/reuse.py` takes them."""
