"""One reading of a claim, which the commands and the metrics only format. Pure."""
