"""Weeks of a job's life in a fraction of a second: the real rules, in a simulated world and simulated time."""
