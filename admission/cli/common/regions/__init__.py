"""MultiKueue, as seen from its manager: where jobs were sent, and reading those workers."""
