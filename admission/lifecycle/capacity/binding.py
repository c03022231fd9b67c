"""The podSetUpdates that send a job's pods to its capacity.

Kueue fails a job for good if an update gives one of its keys a second value, so that is looked for first.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from admission.api import names
from admission.api.capacity import Capacity, Request
from admission.api.phases import Reason
from admission.api.text import quoted
from admission.api.workload import PodSetUpdate
from admission.demand.errors import RejectedError
from admission.demand.groups import Member, colocated_among
from admission.demand.templates import toleration_key
from admission.lifecycle.capacity.planning import groups_under
from admission.lifecycle.inputs import Inputs
from admission.lifecycle.naming import job_label
from admission.sources.registry import SOURCES

_LABEL_VALUE = re.compile(r"([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?")


def pod_set_updates(inputs: Inputs, capacity: Capacity) -> tuple[PodSetUpdate, ...]:
    """One for every member of every request. Raises RejectedError on a conflict."""
    source, workload = SOURCES[capacity.terms.source], inputs.workload
    # A slice's replacement serves only once the slice has been given up.
    kept = {request.name for request in capacity.requests if not request.lost}
    serving = (r for r in capacity.requests if not (r.lost or (r.replaces and r.replaces in kept)))
    request_of = {name: request for request in serving for name in request.pod_sets}
    for head, host in colocated_among(inputs.members, capacity.terms.source).items():
        if host in request_of:
            request_of.setdefault(head, request_of[host])
    if workload.elastic and source.replacer.can_grow(capacity.terms):
        request_of = _for_empty_pod_sets(inputs) | request_of
    labels = {names.WORKLOAD_UID_LABEL: workload.pod_label}
    if workload.dispatched:
        labels[names.DISPATCHED_LABEL] = "true"  # Only such pods may be deleted by our account.
    updates = []
    for member in inputs.members:
        if member.name not in request_of:
            continue
        binding = source.bind(request_of[member.name], capacity.terms, workload.metadata.namespace)
        if member.delayed or inputs.kind.gated_pods:
            binding = source.spell_out(binding, request_of[member.name])
        tolerated = set(map(toleration_key, member.template.spec.get("tolerations", [])))
        annotations, key = dict(binding.annotations), names.SAFE_TO_EVICT_ANNOTATION
        if member.template.annotations.get(key, "false") != "false":
            annotations.pop(key, None)  # It binds nothing, so it is not worth a conflict.
        update = PodSetUpdate(
            name=member.name,
            labels=labels | {names.POD_SET_LABEL: member.name},
            annotations=annotations,
            node_selector=binding.node_selector,
            tolerations=tuple(t for t in binding.tolerations if toleration_key(t) not in tolerated),
        )
        _require_label_values(update)
        _require_no_conflict(inputs, member, update)
        updates.append(update)
    return tuple(updates)


def _for_empty_pod_sets(inputs: Inputs) -> dict[str, Request]:
    """Kueue changes an elastic job's template only when it starts the job, so these are bound in advance."""
    check = inputs.snapshot.key.check
    members = [replace(member, count=member.count or 1) for member in inputs.members]
    empty = {member.name for member in inputs.members if not member.count}
    return {
        name: group.request(0).model_copy(update={"shared_label": job_label(inputs.workload, check, [name])})
        for group in groups_under(inputs, check, members, inputs.policy)
        for name in empty.intersection(group.pod_sets)
    }


def _require_label_values(update: PodSetUpdate) -> None:
    for key, value in update.node_selector.items():
        if not _LABEL_VALUE.fullmatch(value):
            raise RejectedError(
                Reason.POD_SET_CONFLICT,
                f"The policy would have pods select {key}={quoted(value)}, which no node label can be. "
                "Ask an admin to name another detail in podSetUpdates.nodeSelector.",
            )


def _require_no_conflict(inputs: Inputs, member: Member, update: PodSetUpdate) -> None:
    annotations = update.annotations
    if names.CONSUME_ANNOTATION in annotations or names.CAPACITY_LABEL in update.node_selector:
        # GKE would confine the pods to the nodes of any other request that they name.
        consumed = annotations.get(names.CONSUME_ANNOTATION, "")
        annotations = annotations | dict.fromkeys(names.CONSUME_ANNOTATIONS, consumed)
    for origin, theirs in _other_claims_on(inputs, member):
        for what, ours, other in (
            ("label", update.labels, theirs.labels),
            ("annotation", annotations, theirs.annotations),
            ("node selector", update.node_selector, theirs.node_selector),
        ):
            if key := _clash(ours, other):
                raise RejectedError(
                    Reason.POD_SET_CONFLICT,
                    f"On podSet {quoted(member.name)}, {origin} sets {what} {key} to {quoted(other[key])}, and "
                    "flexkeeper needs another value to bind the pods to their nodes. Remove it there.",
                )


def _other_claims_on(inputs: Inputs, member: Member) -> Iterator[tuple[str, PodSetUpdate]]:
    template = member.template
    own = PodSetUpdate(
        name=member.name,
        labels=template.labels,
        annotations=template.annotations,
        node_selector=template.node_selector,
    )
    yield "the pod template or its flavor", own
    for entry in inputs.workload.status.admission_checks:
        for update in entry.pod_set_updates:
            if entry.name != inputs.snapshot.key.check and update.name == member.name:
                yield f"admission check {entry.name}", update


def _clash(ours: Mapping[str, str], theirs: Mapping[str, str]) -> str | None:
    return next((key for key, value in ours.items() if theirs.get(key, value) != value), None)
