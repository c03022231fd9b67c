"""Follow what a job's author changes after its nodes were requested."""

from admission.api import names
from admission.api.capacity import Capacity
from admission.api.text import span
from admission.lifecycle.capacity.health import is_bound_by_label
from admission.lifecycle.draft import Draft
from admission.lifecycle.inputs import Inputs


def follow_spare_nodes(draft: Draft, capacity: Capacity) -> None:
    """The count of the job's nodes then adds a spare, or lets one go."""
    settings, terms = draft.valid_settings, capacity.terms
    unread = draft.policy_is_broken or names.SPARE_NODES_ANNOTATION in draft.ignored
    if settings is None or unread or settings.auto_spares or not terms.run_duration_seconds:
        return
    if settings.spare_nodes == (terms.spare_nodes or 0):
        return
    in_reach = all(is_bound_by_label(draft, request.pod_sets) for request in capacity.requests)
    if in_reach or draft.may_restart(capacity) or not settings.spare_nodes:
        terms.spare_nodes = settings.spare_nodes or None
    else:
        draft.warn_while(
            "SpareOutOfReach",
            f"The job's pods can use only the nodes that they started on, so {names.SPARE_NODES_ANNOTATION} counts "
            f'from its next start. With {names.RENEW_ANNOTATION}: "true", a spare is bought now.',
        )


def asks_for_longer(inputs: Inputs, capacity: Capacity) -> int | None:
    """The run duration that the job's annotation now names, if its first nodes were requested for less."""
    settings, granted = inputs.valid_settings, capacity.terms.run_duration_seconds
    asked = settings.parameters.get(names.RUN_DURATION_PARAMETER) if settings and granted else None
    # Later nodes are sized to the work that is left.
    first = not (inputs.status.resuming or inputs.status.renewals or inputs.status.repairs)
    return int(asked) if asked and granted and first and int(asked) > granted else None


def warn_of_late_edit(draft: Draft, capacity: Capacity) -> None:
    if (asked := asks_for_longer(draft, capacity)) and not capacity.renewing:
        draft.warn_while(
            "RunDurationEdited",
            f"The job now asks for nodes that last {span(asked)}, but its own have come, and last "
            f'{span(capacity.terms.run_duration_seconds or 0)}. Annotate it with {names.RENEW_ANNOTATION}: "true" '
            "to have it moved to such nodes, or submit it anew.",
        )
