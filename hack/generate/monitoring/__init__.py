"""The sources of the dashboards, the alert rules and the metrics reference. Only `make generate` imports them."""
