"""Readers for the two largest caches. Jobs that are alike share the parts that are equal, which nothing may edit."""

from collections import OrderedDict
from typing import TypeVar, cast

from admission.api.base import Json, Model
from admission.api.claim import CapacityClaim
from admission.api.workload import Workload
from admission.demand.likeness import likeness_of

M = TypeVar("M", bound=Model)

_MOST_PARTS, _LARGEST_PART = 256, 2048
_LONGEST_ANNOTATION = 4096
_parts: OrderedDict[tuple[type, str], Model] = OrderedDict()


def read_claim(raw: Json) -> CapacityClaim:
    claim = CapacityClaim.read(raw)
    # Most claims wait in line. The others differ, and soon change.
    status = claim.status
    if (capacity := status.capacity) and not capacity.started:
        capacity.terms = _shared(capacity.terms)
        capacity.requests[:] = map(_shared, capacity.requests)
        status.conditions[:] = map(_shared, status.conditions)
        status.usage = status.usage and _shared(status.usage)
    return claim


def read_workload(raw: Json, earlier: Workload | None = None) -> Workload:
    """Read it, but for the pod templates if they are not needed yet, or are those of its `earlier` version."""
    metadata, spec, status = raw["metadata"], raw.get("spec"), raw.get("status")
    version = metadata.get("uid"), metadata.get("generation")
    same_spec = (
        earlier
        and earlier.metadata.generation
        and version == (earlier.metadata.uid, earlier.metadata.generation)
    )
    if not (isinstance(status, dict) and status.get("admission") and status.get("admissionChecks")):
        raw = raw | {"spec": spec | {"podSets": ()}} if isinstance(spec, dict) else raw
    elif earlier and same_spec and earlier.spec.pod_sets:
        raw = raw | {"spec": earlier.spec.model_copy()}
    workload = Workload.read(raw)
    if earlier and same_spec:
        workload.likeness = earlier.likeness
    elif isinstance(spec, dict):
        workload.likeness = likeness_of(spec.get("podSets"))
    admission = earlier.status.admission if earlier else None
    if admission == workload.status.admission:
        workload.status.admission = admission
    elif workload.status.admission:
        workload.status.admission = _shared(workload.status.admission)
    # Such as kubectl's copy of the whole object. No setting is as long, so one that is cut is still refused.
    annotations = workload.metadata.annotations
    annotations.update({key: value[:_LONGEST_ANNOTATION] for key, value in annotations.items()})
    return workload


def _shared(part: M) -> M:
    text = part.model_dump_json()
    if len(text) > _LARGEST_PART:
        return part
    first = _parts.setdefault(key := (type(part), text), part)
    _parts.move_to_end(key)
    if len(_parts) > _MOST_PARTS:
        _parts.popitem(last=False)
    return cast(M, first)
