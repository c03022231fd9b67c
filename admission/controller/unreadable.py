"""Says on each object that our models cannot read why not. Everything else carries on without it."""

from functools import partial

import structlog

from admission.api.claim import Reference
from admission.controller.caches import Caches
from admission.kube.client import KubeClient
from admission.kube.informer import Unreadable
from admission.kube.resources import Resource
from admission.kube.workqueue import WorkQueue
from admission.lifecycle.actions import RecordEvent
from admission.telemetry.events import record_event

log = structlog.get_logger()


async def report_unreadable(client: KubeClient, caches: Caches) -> None:
    queue: WorkQueue[tuple[Resource, Unreadable]] = WorkQueue("unreadable objects")

    def found(resource: Resource, broken: Unreadable) -> None:
        queue.add((resource, broken))

    async def report(item: tuple[Resource, Unreadable]) -> None:
        resource, broken = item
        log.warning(
            "cannot read",
            kind=resource.kind,
            namespace=broken.namespace,
            name=broken.name,
            problem=broken.problem,
        )
        about = Reference(
            api_version=resource.api_version, kind=resource.kind, name=broken.name, uid=broken.uid
        )
        message = f"flexkeeper cannot read this, and leaves it alone: {broken.problem}. Correct that field."
        occasion = f"{broken.uid}/{broken.problem}"
        await record_event(
            client, broken.namespace, RecordEvent(about, "Unreadable", message, warning=True, once=occasion)
        )

    for informer in caches.informers:
        informer.on_unreadable(partial(found, informer.resource))
        for broken in informer.unreadable.values():
            found(informer.resource, broken)
    await queue.run(report)
