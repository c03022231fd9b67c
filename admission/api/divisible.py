"""Whether a request's nodes can be added and replaced one at a time."""

from admission.api import names
from admission.api.capacity import Need


def divisible(need: Need) -> bool:
    """False for a multi-host slice, a required topology domain, and machines that are made in bulk."""
    return not (need.topology or need.compact or need.accelerator in names.BULK_ACCELERATORS)
