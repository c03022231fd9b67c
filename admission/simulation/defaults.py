"""Kept apart from the rules, so that the command's help and completion need not import them."""

DAYS = 56
FAULT_RATE = 4.2  # As in StepFun's InfiniteHBD trace of 400 GPU servers.
READY_SHARE = 0.85
SILENT_SHARE = 1 / 3
RETRIES = 100  # The maxRestarts of manifests/examples/month-long-job.yaml.
RESTART_SECONDS = 900
CHECKPOINT_SECONDS = 3600
RUNS = 20
