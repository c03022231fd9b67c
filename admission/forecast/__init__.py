"""How long a request will wait in Google's queue, judged from the waits before it. Pure."""
