"""`lint --live`: what a policy would do to the jobs that are in the cluster now."""
