"""Tell a refusal by this region from a rejection of the job.

A refused copy stays as it is, and the other regions race on. The only word that the manager takes from a worker
is that the Workload has finished, and that ends the job everywhere.
"""

from admission.api.phases import Reason
from admission.api.policy import PolicySpec, Repair
from admission.demand.errors import RejectedError
from admission.demand.settings import may_restart, read_settings
from admission.lifecycle.inputs import Inputs

_MOST_LENIENT = PolicySpec(repair=Repair(max_spare_nodes=1000))


def holds_everywhere(inputs: Inputs, error: RejectedError) -> bool:
    if inputs.has_won or error.reason is Reason.CAPACITY_REVOKED:
        return True
    try:
        settings = read_settings(inputs.annotations, _MOST_LENIENT)
    except RejectedError as invalid:
        return invalid.reason is Reason.INVALID_ANNOTATION
    if settings.portable or may_restart(settings, inputs.policy):
        return False  # No limit ends a job that has run, and only the region that ran it knows that it has.
    own_limit = settings.max_wait_seconds
    return (
        error.reason is Reason.WAIT_LIMIT_EXCEEDED
        and own_limit is not None
        and inputs.valid_settings is not None
        and inputs.valid_settings.fallback_queue is None
        and own_limit <= (inputs.policy.wait_limit_seconds or own_limit)
    )


def remedy(*, everywhere: bool) -> str:
    if everywhere:
        return "To try again, delete the job's Workload on the MultiKueue manager, or submit the job anew."
    return "Other regions may still serve the job. To try again in this one, run flexkeeper retry here."
