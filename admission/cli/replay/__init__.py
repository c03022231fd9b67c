"""`flexkeeper replay`: the goodput of a long job, in simulated time."""
