"""Kubernetes Events. They inform and never decide, so one that is refused holds nothing up."""

import hashlib
import uuid
from datetime import datetime

import structlog

from admission import clock
from admission.api.text import moment, plain
from admission.kube.client import ApiError, KubeClient
from admission.kube.resources import EVENTS
from admission.lifecycle.actions import RecordEvent

_MAX_MESSAGE_BYTES = 1024

log = structlog.get_logger()


async def record_event(
    client: KubeClient, namespace: str, event: RecordEvent, at: datetime | None = None
) -> None:
    about = event.about
    suffix = hashlib.sha256(event.once.encode()).hexdigest() if event.once else uuid.uuid4().hex
    happened = moment(at or clock.now())
    body = {
        # Events about cluster-scoped objects live in the default namespace.
        "metadata": {"name": f"flexkeeper.{suffix[:24]}", "namespace": namespace or "default"},
        "involvedObject": about.to_json() | {"namespace": namespace},
        "type": "Warning" if event.warning else "Normal",
        "reason": event.reason,
        "message": plain(event.message).encode()[:_MAX_MESSAGE_BYTES].decode(errors="ignore"),
        "source": {"component": "flexkeeper"},
        "reportingComponent": "flexkeeper",
        "firstTimestamp": happened,
        "lastTimestamp": happened,
        "count": 1,
    }
    try:
        await client.create(EVENTS, body)
    except ApiError as error:
        if event.once and not error.status:
            raise  # It may yet get through, and the claim must not say that it did.
        if not error.conflict:
            log.warning("cannot record an event", namespace=namespace, about=about.name, error=str(error))
