"""One job: finding it and saying where it stands, for the commands that take a job's name."""
