"""Prometheus metrics. Figures about the cluster come from the leader alone, so a standby doubles none."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.metadata import version
from typing import Any, Protocol

from prometheus_client import CollectorRegistry, ProcessCollector, disable_created_metrics
from prometheus_client.metrics_core import Metric
from prometheus_client.registry import Collector

from admission import clock
from admission.accounting.others import Lookups
from admission.api.claim import CapacityClaim
from admission.api.core import Node, Pod
from admission.api.provisioning import ProvisioningRequest
from admission.api.slices import Slice
from admission.api.usage import Prices
from admission.api.workload import Workload
from admission.forecast.history import History
from admission.kube.informer import Informer
from admission.lifecycle.checks import Configuration
from admission.quota.allocator import Allocator
from admission.sources.dynamic_slice.fleet import Fleet
from admission.telemetry import catalogue
from admission.telemetry.counters import EventCounters
from admission.telemetry.entries import epoch
from admission.telemetry.estimates import wait_estimates
from admission.telemetry.gauges import JobGauges
from admission.telemetry.handovers import HandoverTimer
from admission.telemetry.hardware import NodeEnds, dynamic_slicing
from admission.telemetry.health import ReplicaHealth
from admission.telemetry.labels import Labellers, largest
from admission.telemetry.others import entries_of_others
from admission.telemetry.spending import Spending
from admission.telemetry.zeros import ZeroFirst


class Watched(Lookups, Protocol):
    """The controller's caches."""

    informers: list[Informer[Any]]
    claims: Informer[CapacityClaim]
    nodes: Informer[Node]
    pods: Informer[Pod]
    requests: Informer[ProvisioningRequest]
    slice_objects: Informer[Slice]
    workloads: Informer[Workload]

    def fleet(self) -> Fleet: ...

    def configuration(self, check_name: str) -> Configuration | None: ...


class Metrics(Collector):
    def __init__(self, caches: Watched) -> None:
        disable_created_metrics()  # type: ignore[no-untyped-call]
        self.registry = CollectorRegistry()
        self.health = ReplicaHealth(self.registry, caches.informers)
        self._caches = caches
        self._version = version("flexkeeper")
        self._cluster: _ClusterFigures | None = None
        self._label = Labellers()
        # A standby shows these too, at 0, so that what it counts on taking the lead is seen to grow.
        events = CollectorRegistry()
        self._counters = EventCounters(events, self._label.accelerator, clock.now)
        self._handovers = HandoverTimer(catalogue.HANDOVER_GAP.histogram(events).observe)
        self.registry.register(ZeroFirst(events))
        ProcessCollector(registry=self.registry)
        self.registry.register(self)

    @contextmanager
    def leading(self, allocator: Allocator, waits: History | None = None) -> Iterator[None]:
        """Enter once the caches have caught up: what changes from here on is counted as news."""
        caches, counters, handovers = self._caches, self._counters, self._handovers
        self._cluster = _ClusterFigures(caches, allocator, waits or History(), self._label)
        counters.began = clock.now()
        caches.claims.on_change(counters.claim_changed)
        caches.claims.on_change(handovers.claim_changed)
        caches.requests.on_change(counters.request_changed)
        caches.pods.on_change(handovers.pod_changed)
        caches.workloads.on_change(handovers.workload_changed)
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
    def __init__(self, caches: Watched, allocator: Allocator, waits: History, label: Labellers) -> None:
        self._waits = waits
        self._caches = caches
        self._allocator = allocator
        self._label = label
        self._spending = Spending(label, self._prices_of, clock.now)
        self._gauges = JobGauges(label, self._spending, clock.now)
        self._node_ends = NodeEnds(clock.now)
        # Oldest first, so that the same jobs have series of their own under the next leader.
        for claim in sorted(
            caches.claims.values(), key=lambda claim: epoch(claim.status.started_at) or math.inf
        ):
            self._gauges.claim_changed(None, claim)
        caches.claims.on_change(self._gauges.claim_changed)
        _follow(caches.workloads, self._gauges.workload_changed)
        _follow(caches.nodes, self._node_ends.node_changed)

    def collect(self) -> Iterator[Metric]:
        allocator, ledger, caches = self._allocator, self._allocator.ledger, self._caches
        yield catalogue.ACTIVE.sample(ledger.used)
        yield catalogue.HELD.samples({("ours",): ledger.ours, ("others",): ledger.others})
        yield catalogue.LIMIT.sample(allocator.quota.limit)
        yield catalogue.EFFECTIVE_LIMIT.sample(allocator.effective_limit)
        yield catalogue.NAMESPACE_SLOTS.samples(largest(ledger.by_namespace, catalogue.TOP_NAMESPACES))
        yield catalogue.LINE_LENGTH.sample(len(allocator.line))
        self._gauges.set_others(
            entries_of_others(caches.requests.values(), caches, self._label.accelerator, clock.now())
        )
        yield from self._gauges.collect()
        yield from wait_estimates(self._waits, clock.now())
        yield from self._spending.collect()
        yield from self._node_ends.collect()
        yield from dynamic_slicing(
            caches.fleet(), caches.slice_objects.values(), allocator.hardware.quarantined
        )

    def _prices_of(self, check: str) -> Prices | None:
        configuration = self._caches.configuration(check)
        return configuration.policy.prices if configuration else None


def _follow(informer: Informer[Any], changed: Callable[[Any, Any], None]) -> None:
    for each in informer.values():
        changed(None, each)
    informer.on_change(changed)
