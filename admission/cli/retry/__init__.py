"""A fresh try in place: what `retry` does."""
