"""Compute Engine: resize requests, the quotas and the stock that they wait for, and the VMs they bring.

A state machine in memory. It does no I/O and reads no clock.
"""

import itertools
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from admission.sandbox.gke import wire
from admission.sandbox.gke.deviations import SHORTENED_LIFE, Deviation
from admission.sandbox.gke.pools import NodePool
from admission.sandbox.gke.record import Record, ResizeEvent
from admission.sandbox.gke.settings import GkeSettings

_RFC_1035 = re.compile(r"[a-z]([-a-z0-9]{0,61}[a-z0-9])?")


@dataclass(frozen=True, slots=True)
class Problem:
    """A condition's reason and message."""

    reason: str
    message: str


STOCK_OUT = Problem(
    "ResourcePoolExhausted",
    "Waiting for resources. Currently there are not enough resources available to fulfill the request.",
)
_RESERVATION_STOCK_OUT = Problem(
    "InvalidReservation", "Zone does not currently have sufficient capacity for the requested resources"
)
_QUEUED_TOO_LONG = Problem(
    "WaitTimeExceeded", "Provisioning Request could not provision queued instances in the allocated time."
)


class State(Enum):
    ACCEPTED = auto()
    SUCCEEDED = auto()
    FAILED = auto()
    CANCELLED = auto()


@dataclass(slots=True, eq=False)
class ResizeRequest:
    name: str
    pool: str
    zone: str
    count: int
    run_seconds: int
    created_at: float
    # The UID and namespace of the ProvisioningRequest; plain flex-start has none.
    owner: str | None = None
    namespace: str | None = None
    # Bulk groups and single-host TPUs queue in the same way, but not through a resize request.
    holds_slot: bool = True
    state: State = State.ACCEPTED
    # The last attempt's error while accepted, and the final one once failed.
    error: Problem | None = None


class Sickness(Enum):
    """What a node that stays Ready does to its pods."""

    CRASHES_PODS = auto()
    REFUSES_PODS = auto()
    # A deleted pod stays Terminating, as when a process hangs in the GPU driver.
    HANGS_PODS = auto()


class JobKey(NamedTuple):
    namespace: str
    kind: str
    name: str


@dataclass(slots=True, eq=False)
class Vm:
    name: str
    pool: NodePool
    zone: str
    created_at: float
    ends_at: float | None = None
    request_name: str | None = None
    owner: str | None = None
    # The autoscaler's marks, which show on the node as taints.
    recycling_since: float | None = None
    draining_since: float | None = None
    # Labels of its own, beside its pool's. None takes one off.
    labels: dict[str, str | None] = field(default_factory=dict)
    # Otherwise the node is told its end only once, so that a test can falsify the annotation.
    end_moved: bool = False
    # Since when its kubelet has not been heard from.
    silent_since: float | None = None
    # When maintenance stops it, and when it last came back from that, without its pods.
    maintenance_at: int | None = None
    restarted_at: float = 0
    sickness: Sickness | None = None
    # Until then its drivers are installing, and it shows no accelerators. None once it shows them.
    drivers_at: float | None = None
    deviations: frozenset[Deviation] = frozenset()

    def has_ended(self, now: float) -> bool:
        if self.ends_at is None:
            return False
        share = SHORTENED_LIFE if Deviation.ENDS_NODES_EARLY in self.deviations else 1
        return now >= self.ends_at - (self.ends_at - self.created_at) * (1 - share)

    def schedule_maintenance(self, at: int | None) -> None:
        self.maintenance_at = at
        self.labels[wire.MAINTENANCE_TIME] = None if at is None else str(at)

    def in_maintenance(self, now: float) -> bool:
        return self.maintenance_at is not None and now >= self.maintenance_at


@dataclass(frozen=True, slots=True)
class AcceleratorQuota:
    limit: int
    # Whether a request over the limit waits in the queue, or is refused at creation.
    waits: bool = False


def quota_exceeded(quota: str, limit: int) -> Problem:
    return Problem("QuotaExceeded", f"Quota '{quota}' exceeded.  Limit: {limit:.1f} in region {wire.REGION}.")


class Compute:
    def __init__(self, settings: GkeSettings, record: Record, serials: Iterator[int] | None = None) -> None:
        self.settings = settings
        self.record = record
        self.pools: dict[str, NodePool] = {}
        self.resize_requests: list[ResizeRequest] = []
        self.vms: dict[str, Vm] = {}
        self.ever_started: set[str] = set()
        self.accelerator_quotas: dict[str, AcceleratorQuota] = {}
        # Per-pool exceptions to settings.stocked_out.
        self.stocked_out: dict[str, bool] = {}
        # How many requests get their VMs at once, whatever the stock.
        self.releases = 0
        # The control plane hears from no node at all.
        self.partitioned = False
        self.buggy_jobs: set[JobKey] = set()
        self._serials = serials or itertools.count()

    def queued(self) -> Iterator[ResizeRequest]:
        return (request for request in self.resize_requests if request.state is State.ACCEPTED)

    def target_size(self, pool: str | None = None, zone: str | None = None) -> int:
        """The VMs that exist or are queued for, in the cluster, a pool, or one zone of a pool."""
        running = sum(pool in (None, vm.pool.name) and zone in (None, vm.zone) for vm in self.vms.values())
        return running + sum(
            r.count for r in self.queued() if pool in (None, r.pool) and zone in (None, r.zone)
        )

    def is_silent(self, vm: Vm) -> bool:
        return self.partitioned or vm.silent_since is not None

    def slice_of(self, vm: Vm) -> list[Vm]:
        """The hosts of the VM's multi-host TPU slice, or else the VM alone."""
        if not vm.pool.slice_hosts:
            return [vm]
        return [other for other in self.vms.values() if other.pool.name == vm.pool.name]

    def serial(self) -> str:
        return f"{next(self._serials):04x}"

    def set_pool(self, pool: NodePool, now: float) -> None:
        """Add a pool or change its size. Only a fixed pool gains or loses VMs by that."""
        self.pools[pool.name] = pool
        if pool.mode == "fixed":
            vms = [vm for vm in self.vms.values() if vm.pool.name == pool.name]
            for vm in vms[pool.max_nodes :]:
                del self.vms[vm.name]
            for index in range(len(vms), pool.max_nodes):
                self._start_vm(pool, pool.zones[index % len(pool.zones)], now)

    def remove_pool(self, name: str) -> None:
        del self.pools[name]
        self.vms = {vm.name: vm for vm in self.vms.values() if vm.pool.name != name}
        self.resize_requests = [request for request in self.resize_requests if request.pool != name]
        self._count_slots()

    def insert(self, request: ResizeRequest) -> Problem | None:
        """Queue a resize request, or say why it is refused."""
        if problem := self._invalid(request):
            return problem
        in_use = self.record.active_resize_requests + self.settings.unseen_slots
        if request.holds_slot and in_use >= self.settings.quota_limit:
            self.record.overflows.append(_event(request, request.created_at))
            return quota_exceeded(wire.SLOT_QUOTA, self.settings.quota_limit)
        if problem := self._over_accelerator_quota(request, waits=False):
            return problem
        self.resize_requests.append(request)
        self._count_slots()
        return None

    def cancel(self, request: ResizeRequest, now: float) -> None:
        if request.state is State.ACCEPTED:
            request.state = State.CANCELLED
            self.record.cancels.append(_event(request, now))
            self._count_slots()

    def fail(self, request: ResizeRequest, error: Problem) -> None:
        request.state, request.error = State.FAILED, error
        self._count_slots()

    def delete(self, request: ResizeRequest) -> None:
        """Forget an inactive resize request. Its VMs run on."""
        if request.state is State.ACCEPTED:
            raise ValueError(f"resize request {request.name} is active")
        self.resize_requests.remove(request)

    def advance(self, now: float) -> None:
        """End the VMs whose time is up, carry out maintenance, then serve the queue, oldest first."""
        self.vms = {vm.name: vm for vm in self.vms.values() if not vm.has_ended(now)}
        for vm in self.vms.values():
            self._maintain(vm, now)
        # Of one request's copies in several zones, only the first is served.
        served = {request.name for request in self.resize_requests if request.state is State.SUCCEEDED}
        for request in list(self.queued()):
            if request.name not in served and self._obtain(request, now):
                served.add(request.name)
                self._provision(request, now)

    def _maintain(self, vm: Vm, now: float) -> None:
        if vm.maintenance_at is None or now < vm.maintenance_at:
            return
        vm.silent_since = vm.silent_since or now
        if now - vm.silent_since >= self.settings.real(self.settings.maintenance_seconds):
            vm.silent_since, vm.restarted_at = None, now
            vm.schedule_maintenance(None)

    def _obtain(self, request: ResizeRequest, now: float) -> bool:
        overdue = now - request.created_at >= self.settings.real(self.settings.max_queue_seconds)
        if overdue and not self.pools[request.pool].is_tpu:
            self.fail(request, _QUEUED_TOO_LONG)
            return False
        request.error = self._over_accelerator_quota(request, waits=True)
        if request.error:
            return False
        if self.releases:
            self.releases -= 1
            return True
        if self.stocked_out.get(request.pool, self.settings.stocked_out):
            request.error = STOCK_OUT
            if self.settings.stock_outs_fail:
                self.fail(request, _RESERVATION_STOCK_OUT)
            return False
        return now >= request.created_at + self.settings.real(self.settings.time_to_capacity_seconds)

    def _provision(self, request: ResizeRequest, now: float) -> None:
        life = self.settings.real(self.settings.node_life_seconds or request.run_seconds)
        for _ in range(request.count):
            vm = self._start_vm(self.pools[request.pool], request.zone, now)
            # The annotation has whole seconds, and must tell the truth.
            vm.ends_at = math.ceil(now + life)
            if vm.pool.accelerator and self.settings.node_driver_seconds:
                vm.drivers_at = now + self.settings.real(self.settings.node_driver_seconds)
            if request.owner:
                vm.deviations = self.settings.deviations.get(request.namespace or "", frozenset())
                vm.owner = request.owner
                vm.request_name = None if Deviation.OMITS_REQUEST_LABEL in vm.deviations else request.name
        request.state = State.SUCCEEDED
        self._count_slots()

    def _start_vm(self, pool: NodePool, zone: str, now: float) -> Vm:
        vm = Vm(f"{wire.NODE_PREFIX}{pool.name}-{self.serial()}", pool, zone, now)
        self.vms[vm.name] = vm
        self.ever_started.add(vm.name)
        return vm

    def _invalid(self, request: ResizeRequest) -> Problem | None:
        hosts = self.pools[request.pool].slice_hosts
        if request.holds_slot and not _RFC_1035.fullmatch(request.name):
            field, value, rule = "name", request.name, f"Must be a match of regex '{_RFC_1035.pattern}'"
        elif not wire.MIN_RUN_SECONDS <= request.run_seconds <= wire.MAX_RUN_SECONDS:
            field, value = "requestedRunDuration", str(request.run_seconds)
            rule = f"Must be between {wire.MIN_RUN_SECONDS} and {wire.MAX_RUN_SECONDS} seconds"
        elif hosts and request.count != hosts:
            field, value, rule = "resizeBy", str(request.count), f"Must be the whole slice of {hosts} hosts"
        else:
            return None
        return Problem("InvalidArgument", f"Invalid value for field 'resource.{field}': '{value}'. {rule}.")

    def _over_accelerator_quota(self, request: ResizeRequest, *, waits: bool) -> Problem | None:
        pool = self.pools[request.pool]
        quota = self.accelerator_quotas.get(pool.accelerator or "")
        if pool.accelerator is None or quota is None or quota.waits != waits:
            return None
        holders = [(pool, request.count), *((vm.pool, 1) for vm in self.vms.values() if vm.ends_at)]
        if not waits:
            holders += [(self.pools[other.pool], other.count) for other in self.queued()]
        wanted = sum(p.accelerators_per_node * vms for p, vms in holders if p.accelerator == pool.accelerator)
        if wanted <= quota.limit:
            return None
        unit = "CHIPS" if pool.tpu_topology else "GPUS"
        return quota_exceeded(f"PREEMPTIBLE_{pool.accelerator.upper().replace('-', '_')}_{unit}", quota.limit)

    def _count_slots(self) -> None:
        active = sum(request.holds_slot for request in self.queued())
        self.record.active_resize_requests = active
        self.record.peak_resize_requests = max(self.record.peak_resize_requests, active)


def _event(request: ResizeRequest, now: float) -> ResizeEvent:
    return ResizeEvent(request.name, request.namespace, request.pool, now)
