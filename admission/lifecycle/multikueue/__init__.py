"""What differs for a Workload that a MultiKueue manager has dispatched to this cluster.

The manager deletes its copy here as soon as that is deactivated, evicted or no longer admitted, and makes
another. So the check's usual ways to pause and to reject a job would only start its race again.
"""
