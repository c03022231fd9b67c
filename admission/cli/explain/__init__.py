"""Why one job is where it is: what `explain` shows."""
