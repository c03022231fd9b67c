"""Pure detectors of what is wrong with a job's nodes and pods."""
