"""Prometheus metrics. Figures about the cluster come from the leader alone, so a standby doubles none."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from typing import Any, Protocol

from prometheus_client import CollectorRegistry, ProcessCollector, disable_created_metrics
from prometheus_client.metrics_core import Metric
from prometheus_client.registry import Collector

from admission import clock
from admission.api.claim import CapacityClaim
from admission.api.core import Node, Pod
from admission.api.provisioning import ProvisioningRequest
from admission.api.slices import Slice
from admission.api.workload import Workload
from admission.forecast.history import History
from admission.kube.informer import Informer
from admission.quota.allocator import Allocator
from admission.sources.dynamic_slice.fleet import Fleet
from admission.telemetry import catalogue
from admission.telemetry.counters import ClaimCounters
from admission.telemetry.estimates import wait_estimates
from admission.telemetry.gauges import ClaimGauges
from admission.telemetry.handovers import HandoverTimer
from admission.telemetry.hardware import NodeEnds, dynamic_slicing
from admission.telemetry.health import ReplicaHealth
from admission.telemetry.labels import accelerator_labels, largest


class Watched(Protocol):
    """The controller's caches."""

    informers: list[Informer[Any]]
    claims: Informer[CapacityClaim]
    nodes: Informer[Node]
    pods: Informer[Pod]
    requests: Informer[ProvisioningRequest]
    slice_objects: Informer[Slice]
    workloads: Informer[Workload]

    def fleet(self) -> Fleet: ...


class Metrics(Collector):
    def __init__(self, caches: Watched) -> None:
        disable_created_metrics()  # type: ignore[no-untyped-call]
        self.registry = CollectorRegistry()
        self.health = ReplicaHealth(self.registry, caches.informers)
        self._caches = caches
        self._version = version("flexkeeper")
        self._cluster: _ClusterFigures | None = None
        ProcessCollector(registry=self.registry)
        self.registry.register(self)

    @contextmanager
    def leading(self, allocator: Allocator, waits: History | None = None) -> Iterator[None]:
        """Enter once the caches have caught up: what changes from here on is counted as news."""
        self._cluster = _ClusterFigures(self._caches, allocator, waits or History())
        try:
            yield
        finally:
            self._cluster = None

    def collect(self) -> Iterator[Metric]:
        yield catalogue.BUILD.samples({(self._version,): 1})
        yield catalogue.LEADER.sample(self._cluster is not None)
        if self._cluster:
            yield from self._cluster.collect()


class _ClusterFigures:
    def __init__(self, caches: Watched, allocator: Allocator, waits: History) -> None:
        self._waits = waits
        self._caches = caches
        self._allocator = allocator
        self._events = CollectorRegistry()
        accelerator_label = accelerator_labels()
        self._gauges = ClaimGauges(accelerator_label, clock.now)
        self._node_ends = NodeEnds(clock.now)
        for claim in caches.claims.values():
            self._gauges.claim_changed(None, claim)
        for node in caches.nodes.values():
            self._node_ends.node_changed(None, node)

        counters = ClaimCounters(self._events, accelerator_label, clock.now)
        handovers = HandoverTimer(catalogue.HANDOVER_GAP.histogram(self._events).observe)
        for listener in (self._gauges, counters, handovers):
            caches.claims.on_change(listener.claim_changed)
        caches.nodes.on_change(self._node_ends.node_changed)
        caches.requests.on_change(counters.request_changed)
        caches.pods.on_change(handovers.pod_changed)
        caches.workloads.on_change(handovers.workload_changed)

    def collect(self) -> Iterator[Metric]:
        allocator, ledger, caches = self._allocator, self._allocator.ledger, self._caches
        yield catalogue.ACTIVE.sample(ledger.used)
        yield catalogue.HELD.samples({("ours",): ledger.ours, ("others",): ledger.others})
        yield catalogue.LIMIT.sample(allocator.quota.limit)
        yield catalogue.EFFECTIVE_LIMIT.sample(allocator.effective_limit)
        yield catalogue.NAMESPACE_SLOTS.samples(largest(ledger.by_namespace, catalogue.TOP_NAMESPACES))
        yield catalogue.LINE_LENGTH.sample(len(allocator.line))
        yield from self._gauges.collect()
        yield from wait_estimates(self._waits, clock.now())
        yield from self._node_ends.collect()
        yield from dynamic_slicing(
            caches.fleet(), caches.slice_objects.values(), allocator.hardware.quarantined
        )
        yield from self._events.collect()
