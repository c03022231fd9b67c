"""How long a request will wait, and how many spares a job needs, judged from the cluster's history. Pure."""
