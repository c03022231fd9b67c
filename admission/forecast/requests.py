"""Reads a wait off a ProvisioningRequest, whoever made it."""

import hashlib
from collections.abc import Iterator
from datetime import datetime

from admission.api import names
from admission.api.provisioning import ProvisioningRequest, RequestState
from admission.api.text import plain
from admission.forecast.history import Wait


def accelerator_of(request: ProvisioningRequest) -> str | None:
    """As GKE reports it, once it has chosen a node pool."""
    return plain(request.detail("AcceleratorType") or "cpu", 63) if request.pool else None


def wait_of(request: ProvisioningRequest, now: datetime) -> Wait | None:
    """None unless Google took the request into its queue: a refusal says nothing of how long waits are."""
    since, accelerator = request.metadata.creation_timestamp, accelerator_of(request)
    provisioned = request.condition(RequestState.PROVISIONED)
    taken = provisioned or request.condition(RequestState.ACCEPTED)
    if request.spec.provisioning_class_name != names.QUEUED_CLASS or not (taken and since and accelerator):
        return None
    # Every user may read the history, so it holds no name.
    digest = hashlib.sha256(request.metadata.uid.encode()).hexdigest()[:12]
    wait = Wait(id=digest, accelerator=accelerator, pods=request.pods, since=since)
    if request.queued:
        return wait
    end = provisioned or request.condition(request.state)
    return wait.ended((end and end.last_transition_time) or now, finished=provisioned is not None)


def waits_between(
    old: ProvisioningRequest | None, new: ProvisioningRequest | None, now: datetime
) -> Iterator[Wait]:
    """Read the waits that one change of a request shows. One that is deleted in the queue ends unfinished."""
    gone = old and (new is None or new.metadata.uid != old.metadata.uid)
    if old and gone and (wait := wait_of(old, now)):
        yield wait.ended(now, finished=False) if wait.seconds is None else wait
    if new and (wait := wait_of(new, now)):
        yield wait
