"""The overview of all jobs, which `status` and the demo draw."""
