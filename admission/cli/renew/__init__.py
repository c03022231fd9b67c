"""Fresh nodes now: what `renew` does."""
