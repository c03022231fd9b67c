"""Slots, the line and running jobs: what `status` and the demo show."""
