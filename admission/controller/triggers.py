"""Which claims a change in the cluster may concern."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from admission.api import names
from admission.api.base import Object
from admission.api.claim import CapacityClaim
from admission.api.core import Node, Pod
from admission.api.kueue import ClusterQueue
from admission.api.provisioning import ProvisioningRequest, claim_uid_of
from admission.api.tracked import Tracked
from admission.api.unlabelled import UnlabelledPod
from admission.api.workload import Workload
from admission.controller.caches import Caches
from admission.kube.informer import Informer
from admission.lifecycle.allocation import key_of
from admission.quota.line import ClaimKey

T = TypeVar("T")


class Triggers:
    def __init__(self, caches: Caches) -> None:
        self._caches = caches

    def connect(self, wake: Callable[[ClaimKey], None]) -> None:
        def watch(
            informer: Informer[T],
            concerned: Callable[[T], Iterable[ClaimKey]],
            same: Callable[[T, T], bool] = lambda *_: False,
        ) -> None:
            def changed(old: T | None, new: T | None) -> None:
                if old and new and same(old, new):
                    return
                for key in {key for version in (old, new) if version for key in concerned(version)}:
                    wake(key)

            informer.on_change(changed)

        caches = self._caches
        watch(caches.workloads, self.of_workload, _same_but_for_messages)
        watch(caches.claims, self._of_claim)
        watch(caches.requests, self._of_request)
        watch(caches.templates, self.of_child)
        watch(caches.slice_objects, self._of_tracked)
        watch(caches.group_leases, self._of_tracked)
        watch(caches.nodes, self._of_node)
        watch(caches.pods, self._of_pod)
        watch(caches.unlabelled_pods.informer, self._of_unlabelled_pod)
        for jobs in caches.jobs.informers.values():
            watch(jobs, lambda job: self._of_job(job.uid))
        watch(caches.child_jobs, lambda child: self._of_job(child.owner_uid))

        def wake_all(*_: object) -> None:
            for key in self.everything():
                wake(key)

        for settings in (
            caches.checks,
            caches.policies,
            caches.configs,
            caches.flavors,
            caches.topologies,
            caches.quotas,
            caches.local_queues,
        ):
            settings.on_change(lambda old, new: None if old and new and old.spec == new.spec else wake_all())
            settings.on_unreadable(wake_all)
        caches.compute_classes.on_change(wake_all)
        caches.queues.on_change(lambda old, new: wake_all() if self._queue_matters(old, new) else None)
        # Hardware that comes free is no news to those who wait: the allocator wakes whom it makes an offer.
        caches.hardware.on_inventory_change(
            lambda: _each(wake, map(key_of, caches.claims_awaiting_hardware[True]))
        )
        caches.hardware.on_report(lambda lease: _each(wake, self._of_tracked(lease)))
        caches.slice_objects.on_served_change(wake_all)
        caches.workloads.on_unreadable(lambda broken: _each(wake, self._of_workload_uid(broken.uid)))

    def everything(self) -> set[ClaimKey]:
        claimed = set(map(key_of, self._caches.claims.values()))
        return claimed.union(*map(self.of_workload, self._caches.workloads.values()))

    def of_workload(self, workload: Workload) -> Iterator[ClaimKey]:
        metadata = workload.metadata
        yield from self._of_workload_uid(metadata.uid)
        for entry in workload.status.admission_checks:
            check = self._caches.checks.get(entry.name)
            if check and check.spec.controller_name == names.CONTROLLER_NAME:
                yield ClaimKey(metadata.namespace, metadata.uid, entry.name)

    def of_child(self, child: Object) -> Iterator[ClaimKey]:
        for claim in self._caches.claims_by_uid[claim_uid_of(child)]:
            yield from map(key_of, (claim, *self._caches.related_claims(claim.spec.workload.uid)))

    def _of_claim(self, claim: CapacityClaim) -> Iterator[ClaimKey]:
        yield from map(key_of, (claim, *self._caches.related_claims(claim.spec.workload.uid)))
        yield from self._of_workload_uid(claim.spec.workload.uid)

    def _of_pod(self, pod: Pod) -> Iterator[ClaimKey]:
        yield from self._of_workload_uid(pod.workload_uid)
        yield from self._of_job(pod.workload_uid)  # An elastic job's pods have the job's UID.

    def _of_unlabelled_pod(self, pod: UnlabelledPod) -> Iterable[ClaimKey]:
        workload = self._caches.unlabelled_pods.workload_of(pod)
        return self.of_workload(workload) if workload else ()

    def _queue_matters(self, old: ClusterQueue | None, new: ClusterQueue | None) -> bool:
        """Its status changes with every reservation, and matters only to jobs that may fall back."""
        if old is None or new is None or old.spec != new.spec:
            return True
        for rule in new.spec.admission_checks_strategy.admission_checks:
            configuration = self._caches.configuration(rule.name)
            if configuration and configuration.policy.fall_back:
                for flavor in (earlier for name in rule.on_flavors for earlier in new.flavors_before(name)):
                    if old.room_in(flavor) != new.room_in(flavor):
                        return True
        return False

    def _of_job(self, uid: str) -> Iterator[ClaimKey]:
        for owner in self._caches.jobs.with_children(uid):
            for workload in self._caches.workloads_by_owner[owner]:
                if not workload.replaced:
                    yield from self.of_workload(workload)

    def _of_workload_uid(self, uid: str) -> Iterator[ClaimKey]:
        return map(key_of, self._caches.claims_by_workload[uid])

    def _of_tracked(self, tracked: Tracked) -> Iterator[ClaimKey]:
        # A claim that was rebuilt has another UID than the one that made the object.
        return self._of_workload_uid(tracked.workload_uid)

    def _of_request(self, request: ProvisioningRequest) -> Iterator[ClaimKey]:
        yield from self.of_child(request)
        yield from map(key_of, self._caches.claims_by_full_pool[request.pool])

    def _of_node(self, node: Node) -> Iterator[ClaimKey]:
        caches = self._caches
        yield from map(key_of, caches.claims_by_node_label[node.labels.get(names.REQUEST_NODE_LABEL)])
        yield from map(key_of, caches.claims_by_full_pool[node.labels.get(names.POOL_LABEL)])
        yield from map(key_of, caches.claims_by_uid[node.marks and node.marks.claim_uid])
        if found := caches.slice_objects.get(node.labels.get(names.SLICE_LABEL, "")):
            yield from self._of_tracked(found)
        for pod in caches.pods_by_node[node.name]:
            yield from self._of_pod(pod)
        for unlabelled in caches.unlabelled_pods.by_node[node.name]:
            yield from self._of_unlabelled_pod(unlabelled)


def _same_but_for_messages(old: Workload, new: Workload) -> bool:
    """No rule reads a check's message, so the echo of writing one calls for no decision."""

    def checks(workload: Workload) -> list[object]:
        return [(each.name, each.state, each.pod_set_updates) for each in workload.status.admission_checks]

    def rest(workload: Workload) -> tuple[object, ...]:
        status, metadata = vars(workload.status), vars(workload.metadata)
        return status | {"admission_checks": ()}, metadata | {"resource_version": ""}, workload.spec

    return checks(old) == checks(new) and rest(old) == rest(new)


def _each(wake: Callable[[ClaimKey], None], keys: Iterable[ClaimKey]) -> None:
    for key in keys:
        wake(key)
