"""Whether a Slice or a lease is still its job's. Neither can have an owner, so the sweepers ask here."""

from collections.abc import Callable, Iterable

from admission import clock
from admission.api import names
from admission.api.core import Node, Pod
from admission.api.tracked import Tracked
from admission.api.workload import CheckState, Workload
from admission.controller.caches import Caches
from admission.lifecycle.disruption.stragglers import Stragglers, stragglers_among

# A pod that is still there this long after its grace is kept by a finalizer, and must not keep the hardware.
_OVERSTAY_SECONDS = 600


class HardwareOwnership:
    def __init__(self, caches: Caches) -> None:
        self._caches = caches

    def on_change(self, listener: Callable[[str], None]) -> None:
        """Call it with the UID of each Workload whose hold on its hardware may have ended."""

        def node_changed(old: Node | None, new: Node | None) -> None:
            if old and (new is None or new.ready != old.ready):
                for pod in caches.pods_by_node[old.name]:
                    listener(pod.workload_uid)

        caches = self._caches
        caches.claims.on_change(lambda old, new: listener(c.spec.workload.uid) if (c := old or new) else None)
        caches.workloads.on_change(lambda old, _: listener(old.metadata.uid) if old else None)
        caches.pods.on_change(lambda old, _: listener(old.workload_uid) if old else None)
        caches.nodes.on_change(node_changed)

    def in_use(self, tracked: Tracked) -> bool:
        caches = self._caches
        if any(broken.uid == tracked.claim_uid for broken in caches.claims.unreadable.values()):
            return True  # A claim that cannot be read has not gone.
        if claims := caches.claims_by_uid[tracked.claim_uid]:
            return any(
                request.name == tracked.request for claim in claims for request in claim.status.requests()
            )
        # Deleting a claim stops no job. It keeps what it runs on, unless it has been given something else since.
        namespace, name = tracked.claim_key
        later, workload = caches.claims.get(name, namespace), caches.workload(tracked.workload_uid)
        listed = {request.name for request in later.status.requests()} if later else set()
        return tracked.request in listed if listed else bool(workload and _admitted_by_us(workload))

    def users_among(self, pods: Iterable[Pod]) -> Stragglers:
        """Those that may still be using the hardware, to write a last checkpoint for instance."""
        unfinished = (pod for pod in pods if not pod.ended)
        return stragglers_among(unfinished, self._caches, clock.now(), _OVERSTAY_SECONDS)


def _admitted_by_us(workload: Workload) -> bool:
    return workload.admitted and any(
        entry.state is CheckState.READY and names.WORKLOAD_UID_LABEL in update.labels
        for entry in workload.status.admission_checks
        for update in entry.pod_set_updates
    )
