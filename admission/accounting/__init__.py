"""What jobs use and what it costs, worked out from their claims. Pure."""
