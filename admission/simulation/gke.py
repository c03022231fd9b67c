"""GKE's queued provisioning: placing a request in a pool, the resize quota, the wait, and the ways to fail."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from admission.api import names
from admission.api.base import Condition, Json
from admission.api.provisioning import ProvisioningRequest, RequestState, RequestStatus
from admission.simulation.agenda import DAY, HOUR, Agenda
from admission.simulation.cluster import SimulatedCluster
from admission.simulation.machines import Machines
from admission.simulation.pools import ZONE, Pool
from admission.simulation.scenario import Scenario
from admission.simulation.timeline import Timeline, Wait

_PASS_SECONDS = 10
_PLACEMENT_SECONDS = 120
_BOOKING_SECONDS = 600
_QUEUE_LIMIT_SECONDS = 14 * DAY
_BACKOFF_SECONDS, _LONGEST_BACKOFF_SECONDS, _BACKOFF_RESET_SECONDS = 300, 1800, 3 * HOUR


class Failure(NamedTuple):
    reason: str
    message: str
    placement: bool = False
    """GKE tries to place the request for two minutes before it says so."""


_TIMED_OUT = Failure(
    "WaitTimeExceeded", "Provisioning Request could not provision queued instances in the allocated time."
)
_NO_POOL = Failure(
    "NoQueuedNodepoolAvailable", "No nodepool with QueuedProvisioning enabled is available for scale up", True
)
_UNFIT = Failure(
    "ProvisioningRequestNotSchedulableInNodepool",
    "Provisioning Request's pods cannot be scheduled in the nodepool",
    placement=True,
)


def patience(parameters: Mapping[str, str]) -> int:
    """How long a request stays in Google's queue before it fails."""
    stated = parameters.get(names.VALID_UNTIL_PARAMETER, "")
    return min(int(stated) if stated.isdecimal() else 0, _QUEUE_LIMIT_SECONDS) or _QUEUE_LIMIT_SECONDS


@dataclass
class _Order:
    job: str
    request: ProvisioningRequest
    wait: Wait
    pools: list[Pool]
    """Those that suit it."""
    pool: Pool | None = None
    due: bool = False
    """Only a stock-out keeps it waiting."""


class Gke:
    def __init__(
        self,
        agenda: Agenda,
        cluster: SimulatedCluster,
        scenario: Scenario,
        machines: Machines,
        timelines: Mapping[str, Timeline],
        seed: str,
    ) -> None:
        self._agenda, self._cluster, self._scenario = agenda, cluster, scenario
        self._machines, self._timelines = machines, timelines
        self._wait = scenario.waits(seed)
        self._uids = count()
        self._selectors: dict[str, Mapping[str, str]] = {}
        self._orders: dict[str, _Order] = {}
        self._queued_nodes: Counter[str] = Counter()
        self._slots_taken = 0
        self._backoffs: dict[str, tuple[int, int]] = {}
        """For each pool, when its last backoff began and how long that was."""
        self._stock_outs = 0
        self.resize_quota: int | None = None
        """What other clusters leave of Google's quota. None means enough."""
        self.failures: list[Failure] = []
        """While there is any, the first befalls every new request."""

    def create(self, job: str, body: Json) -> None:
        name = body["metadata"]["name"]
        if body["kind"] == "PodTemplate":
            self._selectors[name] = body["template"]["spec"].get("nodeSelector", {})
            return
        uid, selector = f"request-{next(self._uids)}", self._selectors.pop(name)
        metadata = body["metadata"] | {"uid": uid, "creationTimestamp": self._agenda.now}
        request = ProvisioningRequest.read(body | {"metadata": metadata})
        pools = [pool for pool in self._scenario.pools if pool.suits(selector)]
        order = self._orders[name] = _Order(job, request, Wait(self._agenda.seconds, request.pods), pools)
        if timeline := self._timelines.get(job):
            timeline.waits.append(order.wait)
        self._cluster.put_request(job, name, request)
        self._place(order, False)

    def delete(self, job: str, name: str) -> None:
        """The nodes that it has brought stay. If it is queued, GKE cancels it on its next pass."""
        if order := self._orders.pop(name, None):
            order.wait.end = self._agenda.seconds
            self._agenda.later(_PASS_SECONDS, self._dequeue, order)
        self._cluster.put_request(job, name, None)

    def fail_queued(self, failure: Failure) -> None:
        for order in [each for each in self._orders.values() if each.pool]:
            self._fail(order, failure)

    def begin_stock_out(self) -> None:
        self._stock_outs += 1

    def end_stock_out(self) -> None:
        self._stock_outs -= 1
        for order in [each for each in self._orders.values() if each.due]:
            self._provision(order)

    def _is_open(self, order: _Order) -> bool:
        return self._orders.get(order.request.metadata.name) is order

    def _place(self, order: _Order, last_try: bool) -> None:
        if not self._is_open(order):
            return
        found = self.failures[0] if self.failures else self._choose(order)
        if isinstance(found, Pool):
            self._enqueue(order, found)
        elif not found.placement:
            self._agenda.later(_PASS_SECONDS, self._fail, order, found)
        elif last_try:
            self._fail(order, found)
        else:
            self._agenda.later(_PLACEMENT_SECONDS, self._place, order, True)

    def _choose(self, order: _Order) -> Pool | Failure:
        full, backed_off = [], []
        for pool in order.pools:
            taken = self._queued_nodes[pool.name] + self._machines.in_pool[pool.name]
            if sum(self._backoffs.get(pool.name, ())) > self._agenda.seconds:
                backed_off.append(pool.name)
            elif pool.has_room(taken, order.wait.nodes):
                return pool
            else:
                full.append(pool.name)
        for reason, prefix, pools in (
            ("NodepoolSizeReached", "Max nodepool size reached", full),
            ("NodepoolInBackoff", "Nodepool in backoff after failed scale-up", backed_off),
        ):
            if pools:
                return Failure(reason, f"{prefix}, affected nodepools: {', '.join(pools)}", placement=True)
        return _UNFIT if self._scenario.pools else _NO_POOL

    def _enqueue(self, order: _Order, pool: Pool) -> None:
        agenda, request = self._agenda, order.request
        details = {"NodePoolName": pool.name, "SelectedZone": ZONE, "AcceleratorType": pool.accelerator}
        status = RequestStatus(
            provisioning_class_details=details | {"ResizeRequestName": request.metadata.uid}
        )
        order.request = request.model_copy(update={"status": status})
        if self.resize_quota is not None and self._slots_taken >= self.resize_quota:
            self._back_off(pool)
            message = f"Quota '{names.RESIZE_QUOTA}' exceeded.  Limit: 100.0 in region us-central1."
            agenda.later(_PASS_SECONDS, self._fail, order, Failure("QuotaExceeded", message))
            return
        order.pool = pool
        self._slots_taken += 1
        self._queued_nodes[pool.name] += order.wait.nodes
        self._set(order, RequestState.ACCEPTED)
        seconds, limit = self._wait(agenda.seconds, order.wait.nodes), patience(request.spec.parameters)
        agenda.later(seconds, self._provision, order)
        agenda.later(limit, self._fail, order, _TIMED_OUT)

    def _back_off(self, pool: Pool) -> None:
        now = self._agenda.seconds
        since, seconds = self._backoffs.get(pool.name, (now, 0))
        again = seconds and now - since < _BACKOFF_RESET_SECONDS
        self._backoffs[pool.name] = (
            now,
            min(2 * seconds, _LONGEST_BACKOFF_SECONDS) if again else _BACKOFF_SECONDS,
        )

    def _dequeue(self, order: _Order) -> None:
        if order.pool:
            self._slots_taken -= 1
            self._queued_nodes[order.pool.name] -= order.wait.nodes

    def _close(self, order: _Order) -> None:
        del self._orders[order.request.metadata.name]
        order.wait.end = self._agenda.seconds
        self._dequeue(order)

    def _fail(self, order: _Order, failure: Failure) -> None:
        if self._is_open(order):
            self._close(order)
            self._set(order, RequestState.FAILED, failure.reason, failure.message)

    def _provision(self, order: _Order) -> None:
        order.due = True
        if self._stock_outs or not (order.pool and self._is_open(order)):
            return
        self._close(order)
        order.wait.provisioned = True
        life = int(order.request.spec.parameters[names.RUN_DURATION_PARAMETER])
        self._machines.create(order.job, order.pool, order.request.node_label, order.wait.nodes, life)
        self._set(order, RequestState.PROVISIONED)
        self._agenda.later(_BOOKING_SECONDS, self._set, order, RequestState.BOOKING_EXPIRED)
        self._agenda.later(life, self._set, order, RequestState.REVOKED)

    def _set(self, order: _Order, state: RequestState, reason: str = "", message: str = "") -> None:
        request = order.request
        found = self._cluster.requests[order.job].get(request.metadata.name)
        if found is None or found.metadata.uid != request.metadata.uid:
            return
        condition = Condition(
            type=state.value,
            status="True",
            reason=reason or state.value,
            message=message,
            last_transition_time=self._agenda.now,
        )
        status = request.status.model_copy(update={"conditions": (*request.status.conditions, condition)})
        order.request = request.model_copy(update={"status": status})
        self._cluster.put_request(order.job, request.metadata.name, order.request)
