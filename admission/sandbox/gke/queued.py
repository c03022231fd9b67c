"""The autoscaler's handling of queued ProvisioningRequests, one pass at a time.

It moves requests through their conditions and calls Compute. It does no I/O and reads no clock: the
statuses to write are left on each request.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from admission.sandbox.gke import wire
from admission.sandbox.gke.backoff import Backoff
from admission.sandbox.gke.compute import Compute, Problem, ResizeRequest, State
from admission.sandbox.gke.placement import Demand, Placement, place
from admission.sandbox.gke.record import FailedRequest, SeenRequest
from admission.sandbox.gke.request import Request, has_valid_state
from admission.sandbox.gke.scheduling import Pod
from admission.sandbox.gke.wire import Json

# Finds a PodTemplate by namespace and name.
Templates = Callable[[str, str], Json | None]

_NOT_ACCEPTED = Problem("NotAccepted", "Provisioning Request wasn't accepted.")
_QUEUED = Problem("SuccessfullyQueued", "Provisioning Request was successfully queued.")
_PROVISIONED = Problem("Provisioned", "Provisioning Request was successfully provisioned.")
_BOOKING_EXPIRED = Problem("BookingExpired", "Capacity booking for the Provisioning Request has expired.")
_REVOKED = Problem("CapacityRevoked", "Capacity provisioned for the Provisioning Request was reclaimed.")
_TIMED_OUT = Problem("WaitTimeExceeded", "Provisioning Request was not provisioned within ValidUntilSeconds.")
_MISSING = Problem("MissingResizeRequest", "The corresponding Resize Request was missing.")
_BAD_DURATION = Problem("InvalidArgumentMaxRunDurationParseError", "maxRunDurationSeconds is not an integer.")
_MANY_POD_SETS = Problem("MultiplePodSetsUnsupported", "Provisioning Request must have exactly one podSet.")
_NO_OBTAINABILITY = Problem("ObtainabilityStrategyUnsupported", "OBTAINABILITY is not supported.")
_ZONE_SELECTED = Problem(
    "ObtainabilityStrategyAndZoneIncompatible", "OBTAINABILITY cannot be combined with a zone selector."
)


@dataclass(slots=True)
class Fault:
    """A failure staged for the next requests that are placed."""

    problem: Problem
    remaining: int = 1
    namespace: str | None = None
    after_acceptance: bool = False


class QueuedProvisioner:
    def __init__(self, compute: Compute, backoff: Backoff) -> None:
        self.requests: dict[str, Request] = {}
        self.faults: list[Fault] = []
        self._compute = compute
        self._backoff = backoff
        self._settings = compute.settings
        self._orphaned_at: dict[ResizeRequest, float] = {}
        self._shard_turns: dict[str, float] = {}

    def observe(self, obj: Json, now: float) -> None:
        if obj["spec"].get("provisioningClassName") != wire.QUEUED_CLASS:
            return
        if not has_valid_state(obj):
            self.forget(obj)
        elif obj["metadata"]["uid"] not in self.requests:
            request = Request(obj, now)
            self.requests[request.uid] = request
            pods = sum(count for _, count in request.pod_sets)
            seen = SeenRequest(request.namespace, request.name, pods, request.parameters, now)
            self._compute.record.requests.append(seen)

    def forget(self, obj: Json) -> None:
        self.requests.pop(obj["metadata"]["uid"], None)

    def protects(self, owner: str | None) -> bool:
        """Whether a request's nodes are still booked for it, and so safe from scale-down."""
        request = self.requests.get(owner or "")
        return request is not None and not request.has("BookingExpired") and not request.has("Failed")

    def expired(self, now: float) -> list[Request]:
        """The requests that ended long enough ago for GKE to delete them."""
        retention = self._settings.real(self._settings.request_retention_seconds)
        old = [
            request
            for request in self.requests.values()
            if max(request.age_of("Failed", now), request.age_of("CapacityRevoked", now)) >= retention
        ]
        return old[: self._settings.deletions_per_pass]

    def run_pass(self, templates: Templates, now: float) -> None:
        # Last step first, so that a request takes one step in a pass.
        self._follow_accepted(now)
        self._clean_up(now)
        self._scale_up(templates, now)
        self._initialize(now)

    def _initialize(self, now: float) -> None:
        taken = {resize.name for resize in self._compute.resize_requests}
        new = [r for r in self.requests.values() if not r.conditions and r.resize_name not in taken]
        for request in new[: self._settings.initialized_per_pass]:
            request.set_condition("Accepted", False, _NOT_ACCEPTED, now)

    def _scale_up(self, templates: Templates, now: float) -> None:
        shards: dict[str, list[tuple[Request, Demand]]] = {}
        pending = [r for r in self.requests.values() if r.conditions and r.waiting and not r.placed]
        for request in sorted(pending, key=lambda request: request.created_at):
            if demand := self._validate(request, templates, now):
                shards.setdefault(_shard(demand), []).append((request, demand))
        self._shard_turns = {shard: self._shard_turns.get(shard, 0) for shard in shards}
        if shards:
            shard = min(shards, key=self._shard_turns.__getitem__)
            self._shard_turns[shard] = now
            for request, placement in self._batch(shards[shard], now):
                self._queue(request, placement, now)

    def _validate(self, request: Request, templates: Templates, now: float) -> Demand | None:
        if self._overdue(request, now):
            self._fail(request, _TIMED_OUT, now)
        elif len(request.pod_sets) > 1 and not self._settings.multiple_pod_sets:
            self._fail(request, _MANY_POD_SETS, now)
        elif request.every_zone and not self._settings.obtainability:
            self._fail(request, _NO_OBTAINABILITY, now)
        elif missing := [name for name, _ in request.pod_sets if not templates(request.namespace, name)]:
            message = f"Provisioning Request's pod templates are missing: {', '.join(missing)}"
            self._hold(request, Problem("MissingPodTemplates", message), now)
        else:
            pod_sets = [
                (_simulated_pod(template), count)
                for name, count in request.pod_sets
                if (template := templates(request.namespace, name))
            ]
            if not (request.every_zone and any(wire.ZONE in pod.selector for pod, _ in pod_sets)):
                return Demand(
                    pod_sets, request.run_seconds or 0, request.every_zone, self._in_grace(request, now)
                )
            self._fail(request, _ZONE_SELECTED, now)
        return None

    def _batch(self, shard: list[tuple[Request, Demand]], now: float) -> Iterable[tuple[Request, Placement]]:
        """The oldest requests of a shard that go into the same instance groups as the first of them."""
        settings, compute = self._settings, self._compute
        pools, backoff = list(compute.pools.values()), self._backoff
        queued = unplaceable = 0
        for request, demand in shard:
            if queued >= settings.queued_per_pass:
                return
            outcome = place(demand, pools, compute, backoff, now)
            if isinstance(outcome, Placement):
                queued += 1
                # The batch is one scale-up, so a backoff that it causes does not cut it short.
                pools, backoff = [replace(outcome.pool, zones=outcome.zones)], Backoff(settings)
                yield request, outcome
            elif queued:
                return
            else:
                unplaceable += 1
                if unplaceable <= settings.unplaceable_per_pass:
                    self._hold(request, outcome, now)
                if unplaceable >= settings.unplaceable_per_pass and settings.unplaceable_blocks_shard:
                    return

    def _queue(self, request: Request, placement: Placement, now: float) -> None:
        if request.run_seconds is None:
            self._fail(request, _BAD_DURATION, now)
            return
        request.details = _details(request, placement)
        request.publish(now)

        fault = self._next_fault(request)
        if fault and not fault.after_acceptance:
            self._fail(request, fault.problem, now)
            return
        pool = placement.pool
        for zone in placement.zones:
            resize = ResizeRequest(
                request.resize_name,
                pool.name,
                zone,
                placement.nodes,
                pool.run_seconds if pool.bulk and pool.run_seconds else request.run_seconds,
                now,
                owner=request.uid,
                namespace=request.namespace,
                holds_slot=not pool.bulk,
            )
            if problem := self._compute.insert(resize):
                if problem.reason != "InvalidArgument":
                    self._backoff.fail(pool.name, zone, now)
                # With a copy in each zone, creation errors never reach the request.
                if not request.every_zone:
                    self._fail(request, problem, now)
                continue
            request.set_condition("Accepted", True, _QUEUED, now)
            if fault:
                self._compute.fail(resize, fault.problem)

    def _next_fault(self, request: Request) -> Fault | None:
        for fault in self.faults:
            if fault.remaining > 0 and fault.namespace in (None, request.namespace):
                fault.remaining -= 1
                return fault
        return None

    def _follow_accepted(self, now: float) -> None:
        resizes: dict[str | None, list[ResizeRequest]] = {}
        for resize in self._compute.resize_requests:
            resizes.setdefault(resize.owner, []).append(resize)
        budget = self._settings.status_updates_per_pass
        for request in sorted(self.requests.values(), key=lambda request: request.updated_at):
            if budget <= 0:
                return
            steps = len(request.unwritten)
            if request.has("Provisioned"):
                self._follow_booking(request, now)
            elif request.placed and request.waiting:
                self._follow_queue(request, resizes.get(request.uid, []), now)
            budget -= len(request.unwritten) - steps

    def _follow_queue(self, request: Request, resizes: list[ResizeRequest], now: float) -> None:
        settings = self._settings
        # No reconciler claims an unknown strategy, so only the deadline moves such a request on.
        followed = request.every_zone or not request.strategy
        won = next((resize for resize in resizes if resize.state is State.SUCCEEDED), None)
        errors = [resize.error for resize in resizes if resize.error]
        if won and followed:
            request.details |= {
                "NodeGroupName": self._compute.pools[won.pool].instance_group(won.zone),
                "SelectedZone": won.zone,
            }
            request.set_condition("Provisioned", True, _PROVISIONED, now)
        elif self._overdue(request, now):
            self._fail(request, _TIMED_OUT, now)
        elif not followed:
            return
        elif any(resize.state is State.ACCEPTED for resize in resizes):
            if errors:
                shown = next((error for error in errors if error.reason == "QuotaExceeded"), errors[0])
                request.set_condition("Provisioned", False, shown, now)
        elif errors:
            self._fail(request, errors[0], now)
        else:
            request.missing_since = request.missing_since or now
            patience = (
                settings.missing_obtainability_seconds
                if request.every_zone
                else settings.missing_resize_request_seconds
            )
            if now - request.missing_since >= settings.real(patience):
                self._fail(request, _MISSING, now)
        if not request.waiting:
            for resize in resizes:
                self._compute.cancel(resize, now)

    def _follow_booking(self, request: Request, now: float) -> None:
        settings, age = self._settings, request.age_of("Provisioned", now)
        if not request.has("BookingExpired"):
            if age >= settings.real(settings.booking_seconds):
                request.set_condition("BookingExpired", True, _BOOKING_EXPIRED, now)
        # A timer: GKE does not look at the VMs.
        elif age >= settings.real(request.run_seconds or wire.MAX_RUN_SECONDS):
            request.set_condition("CapacityRevoked", True, _REVOKED, now)

    def _clean_up(self, now: float) -> None:
        """Cancel the resize requests of deleted requests, and delete those that are no longer needed."""
        settings = self._settings
        due = []
        for resize in self._compute.resize_requests:
            if request := self.requests.get(resize.owner or ""):
                kept = 0 if request.every_zone else settings.real(settings.resize_request_retention_seconds)
                if max(request.age_of("Provisioned", now), request.age_of("Failed", now)) > kept:
                    due.append(resize)
            elif resize.owner:
                orphaned_at = self._orphaned_at.setdefault(resize, now)
                if now - orphaned_at >= settings.real(settings.cancel_delay_seconds):
                    due.append(resize)
        for resize in due[: settings.cancels_per_pass]:
            if resize.state is State.ACCEPTED:
                self._compute.cancel(resize, now)
            else:
                self._compute.delete(resize)
                self._orphaned_at.pop(resize, None)

    def _overdue(self, request: Request, now: float) -> bool:
        seconds = request.valid_seconds
        return seconds is not None and now - request.created_at >= self._settings.real(seconds)

    def _in_grace(self, request: Request, now: float) -> bool:
        return now - request.created_at < self._settings.real(self._settings.placement_grace_seconds)

    def _hold(self, request: Request, problem: Problem, now: float) -> None:
        """Report a problem that may pass, and fail the request once it is too old to wait."""
        if self._in_grace(request, now):
            request.set_condition("Accepted", False, problem, now)
        else:
            self._fail(request, problem, now)

    def _fail(self, request: Request, problem: Problem, now: float) -> None:
        request.set_condition("Failed", True, problem, now)
        self._compute.record.failures.append(
            FailedRequest(request.namespace, request.name, problem.reason, now)
        )


def _simulated_pod(template: Json) -> Pod:
    """A template's pod as the webhook will make it, on nodes that have no request label yet."""
    pod = Pod(template["template"]["spec"])
    pod.tolerations.append(wire.QUEUED_TOLERATION)
    pod.selector.pop(wire.REQUEST_LABEL, None)
    return pod


def _shard(demand: Demand) -> str:
    pod, _ = demand.pod_sets[0]
    return repr(
        (sorted(pod.selector.items()), sorted(r for r in pod.requests if "/" in r), demand.every_zone)
    )


def _details(request: Request, placement: Placement) -> dict[str, str]:
    pool, zones = placement.pool, placement.zones
    details = {
        "ResizeRequestName": "" if pool.bulk else request.resize_name,
        "ProvisioningMode": "bulk_mig" if pool.bulk else "resize_request",
        "NodePoolName": pool.name,
        "AcceleratorType": pool.accelerator or "",
        "NodePoolAutoProvisioned": "false",
        "PodTemplateName": ", ".join(name for name, _ in request.pod_sets),
    }
    if request.every_zone:
        details["CommittedZones"] = ",".join(zones)
        details["CommittedNodeGroups"] = ",".join(pool.instance_group(zone) for zone in zones)
    else:
        details["SelectedZone"] = zones[0]
        details["NodeGroupName"] = pool.instance_group(zones[0])
    return {key: value for key, value in details.items() if value}
