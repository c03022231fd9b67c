"""One module for each stage that `decide` can find a Workload in."""
