"""One pass of Kueue's scheduler over one ClusterQueue: nominal quota only, with no cohorts. Pure."""

import bisect
import functools
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from admission.kube.client import Json
from admission.quantity import format_quantity, parse_quantity
from admission.sandbox.standins.objects import condition, is_true, section
from admission.sandbox.standins.workloads import holds_quota, is_stopped, is_waiting

Usage = dict[tuple[str, str], Fraction]
"""Amounts by flavor and resource."""

_amount = functools.lru_cache(maxsize=1024)(parse_quantity)


@dataclass(frozen=True)
class Reserve:
    workload: Json
    admission: Json


@dataclass(frozen=True)
class Preempt:
    workload: Json
    preemptor: Json


@dataclass(frozen=True)
class Wait:
    workload: Json
    message: str


Decision = Reserve | Preempt | Wait


def inactivity(
    cluster_queue: Json, flavors: Mapping[str, Json], checks: Mapping[str, Json]
) -> tuple[str, str] | None:
    """The reason and message, if the queue can admit nothing."""
    spec = section(cluster_queue, "spec")
    if is_stopped(cluster_queue):
        return "Stopped", "is stopped"
    for group in spec.get("resourceGroups", ()):
        for flavor in group["flavors"]:
            if flavor["name"] not in flavors:
                return "FlavorNotFound", f"references missing ResourceFlavor(s): {flavor['name']}"
    for rule in section(spec, "admissionChecksStrategy").get("admissionChecks", ()):
        if (name := rule["name"]) not in checks:
            return "AdmissionCheckNotFound", f"references missing AdmissionCheck(s): {name}"
        if not is_true(checks[name], "Active"):
            return "AdmissionCheckInactive", f"references inactive AdmissionCheck(s): {name}"
    return None


def schedule(
    cluster_queue: Json, flavors: Mapping[str, Json], workloads: Sequence[Json]
) -> Iterator[Decision]:
    spec = section(cluster_queue, "spec")
    quota = _Quota(spec, flavors)
    holders = [workload for workload in workloads if holds_quota(workload)]
    used = _total(map(_held, holders))
    may_preempt = section(spec, "preemption").get("withinClusterQueue", "Never") != "Never"

    for workload in sorted(filter(is_waiting, workloads), key=_place_in_line):
        if spec.get("namespaceSelector") is None:  # Absent selects no namespace; {} selects all.
            yield Wait(workload, "Workload namespace doesn't match ClusterQueue selector")
            continue
        assignments = quota.assign(workload, used)
        if (
            isinstance(assignments, str)
            and may_preempt
            and (victims := quota.victims(workload, holders, used))
        ):
            yield from (Preempt(victim, workload) for victim in victims if not is_true(victim, "Evicted"))
            return  # What the victims free is not for those further back.
        if isinstance(assignments, str):
            assignments = quota.assign_partly(workload, used) or assignments
        if isinstance(assignments, str):
            yield Wait(workload, assignments)
            if spec.get("queueingStrategy") == "StrictFIFO":
                return
        else:
            admission = {"clusterQueue": cluster_queue["metadata"]["name"], "podSetAssignments": assignments}
            used = _total([used, _usage(assignments, {})])
            yield Reserve(workload, admission)


def reservations(cluster_queue: Json, workloads: Iterable[Json]) -> list[Json]:
    """The queue's status.flavorsReservation."""
    used = _total(map(_held, filter(holds_quota, workloads)))

    def reserved(flavor: str, resource: str) -> Json:
        total = format_quantity(used.get((flavor, resource), Fraction()))
        return {"name": resource, "total": total, "borrowed": "0"}

    return [
        {
            "name": flavor["name"],
            "resources": [reserved(flavor["name"], r["name"]) for r in flavor["resources"]],
        }
        for group in section(cluster_queue, "spec").get("resourceGroups", ())
        for flavor in group["flavors"]
    ]


def pod_requests(pod_spec: Json) -> dict[str, Fraction]:
    def requests(container: Json) -> Iterator[tuple[str, Fraction]]:
        stated = section(container, "resources", "limits") | section(container, "resources", "requests")
        return ((name, _amount(value)) for name, value in stated.items())

    initial = pod_spec.get("initContainers") or []
    sidecars = [container for container in initial if container.get("restartPolicy") == "Always"]
    total: dict[str, Fraction] = defaultdict(Fraction)
    for container in (*pod_spec.get("containers", ()), *sidecars):
        for name, amount in requests(container):
            total[name] += amount
    for container in initial:
        for name, amount in requests(container):
            total[name] = max(total[name], amount)
    return {name: amount for name, amount in total.items() if amount}


class _Quota:
    def __init__(self, spec: Json, flavors: Mapping[str, Json]) -> None:
        self._groups: list[Json] = spec.get("resourceGroups", [])
        self._flavors = flavors
        self._covered = {name for group in self._groups for name in group["coveredResources"]}
        self._nominal: Usage = {
            (flavor["name"], resource["name"]): _amount(resource["nominalQuota"])
            for group in self._groups
            for flavor in group["flavors"]
            for resource in flavor["resources"]
        }

    def assign(self, workload: Json, used: Usage, reduced_count: int | None = None) -> list[Json] | str:
        """The podSetAssignments, or why there are none."""
        reclaimable = _reclaimable(workload)
        assignments: list[Json] = []
        for pod_set in workload["spec"]["podSets"]:
            name, pod_spec = pod_set["name"], section(pod_set, "template", "spec")
            count = pod_set["count"] - reclaimable.get(name, 0)
            if reduced_count is not None and "minCount" in pod_set:
                count = min(count, reduced_count)
            try:
                needs = {resource: each * count for resource, each in pod_requests(pod_spec).items()}
            except (ValueError, TypeError, AttributeError) as error:  # Permissive schemas let anything in.
                return f"couldn't read the requests of pod set {name}: {error}"
            if "pods" in self._covered:
                needs["pods"] = Fraction(count)
            chosen = self._choose_flavors(pod_spec, needs, _total([used, _usage(assignments, {})]))
            if isinstance(chosen, str):
                return f"couldn't assign flavors to pod set {name}: {chosen}"
            usage = {resource: format_quantity(amount) for resource, amount in needs.items()}
            assignments.append({"name": name, "count": count, "flavors": chosen, "resourceUsage": usage})
        return assignments

    def assign_partly(self, workload: Json, used: Usage) -> list[Json] | None:
        for pod_set in workload["spec"]["podSets"]:
            if "minCount" in pod_set:
                counts = range(pod_set["count"] - 1, pod_set["minCount"] - 1, -1)
                largest = bisect.bisect_left(counts, True, key=lambda n: self._fits(workload, used, n))
                if largest < len(counts) and isinstance(
                    found := self.assign(workload, used, counts[largest]), list
                ):
                    return found
        return None

    def victims(self, workload: Json, holders: list[Json], used: Usage) -> list[Json]:
        """A minimal set of lower-priority holders whose quota would let the Workload in."""

        def fits_without(evicted: Iterable[Json]) -> bool:
            freed = _total(map(_held, evicted))
            return self._fits(workload, {key: amount - freed.get(key, 0) for key, amount in used.items()})

        victims = [holder for holder in holders if _priority(holder) < _priority(workload)]
        if not victims or not fits_without(victims):
            return []
        # Spare the most deserving first: not yet evicted, then by priority, then the longest reserved.
        victims.sort(
            key=lambda victim: (
                is_true(victim, "Evicted"),
                -_priority(victim),
                condition(victim, "QuotaReserved")["lastTransitionTime"],
            )
        )
        for candidate in list(victims):
            others = [victim for victim in victims if victim is not candidate]
            if fits_without(others):
                victims = others
        return victims

    def _fits(self, workload: Json, used: Usage, reduced_count: int | None = None) -> bool:
        return not isinstance(self.assign(workload, used, reduced_count), str)

    def _choose_flavors(
        self, pod_spec: Json, needs: dict[str, Fraction], used: Usage
    ) -> dict[str, str] | str:
        if uncovered := needs.keys() - self._covered:
            return f"resource {min(uncovered)} unavailable in ClusterQueue"
        chosen: dict[str, str] = {}
        for group in self._groups:
            wanted = {name: needs[name] for name in group["coveredResources"] if name in needs}
            obstacles = []
            for flavor in (entry["name"] for entry in group["flavors"]):
                if not wanted or not (obstacle := self._obstacle(flavor, pod_spec, wanted, used)):
                    chosen |= dict.fromkeys(wanted, flavor)
                    break
                obstacles.append(obstacle)
            else:
                return ", ".join(obstacles)
        return chosen

    def _obstacle(self, flavor: str, pod_spec: Json, wanted: dict[str, Fraction], used: Usage) -> str | None:
        spec = section(self._flavors[flavor], "spec")
        tolerations = [*pod_spec.get("tolerations", ()), *spec.get("tolerations", ())]
        for taint in spec.get("nodeTaints", ()):
            if taint["effect"] != "PreferNoSchedule" and not any(_tolerates(t, taint) for t in tolerations):
                return f"untolerated taint {taint['key']} in flavor {flavor}"
        selector = section(pod_spec, "nodeSelector")
        if any(selector.get(key, value) != value for key, value in section(spec, "nodeLabels").items()):
            return f"flavor {flavor} doesn't match node affinity"
        for resource, amount in wanted.items():
            if used.get((flavor, resource), 0) + amount > self._nominal.get((flavor, resource), 0):
                return f"insufficient unused quota for {resource} in flavor {flavor}"
        return None


def _tolerates(toleration: Json, taint: Json) -> bool:
    return (
        toleration.get("effect") in (None, "", taint["effect"])
        and toleration.get("key") in (None, "", taint["key"])
        and (toleration.get("operator") == "Exists" or toleration.get("value", "") == taint.get("value", ""))
    )


def _priority(workload: Json) -> int:
    return int(workload["spec"].get("priority", 0))


def _place_in_line(workload: Json) -> tuple[int, str, bool, str]:
    # A Retry sends a Workload to the back; other evictions do not.
    evicted, metadata = condition(workload, "Evicted"), workload["metadata"]
    retried = evicted.get("reason") == "AdmissionCheck"
    since = evicted["lastTransitionTime"] if retried else metadata["creationTimestamp"]
    return -_priority(workload), since, retried, metadata["name"]


def _reclaimable(workload: Json) -> dict[str, int]:
    return {
        entry["name"]: entry["count"] for entry in section(workload, "status").get("reclaimablePods") or ()
    }


def _held(workload: Json) -> Usage:
    reclaimable = _reclaimable(workload)
    needed = {
        each["name"]: each["count"] - reclaimable.get(each["name"], 0) for each in workload["spec"]["podSets"]
    }
    return _usage(section(workload, "status", "admission").get("podSetAssignments", []), needed)


def _usage(assignments: list[Json], still_needed: Mapping[str, int]) -> Usage:
    usage: Usage = defaultdict(Fraction)
    for entry in assignments:
        if count := entry.get("count"):
            share = Fraction(min(count, still_needed.get(entry["name"], count)), count)
            for resource, amount in section(entry, "resourceUsage").items():
                usage[entry["flavors"][resource], resource] += _amount(amount) * share
    return usage


def _total(usages: Iterable[Usage]) -> Usage:
    total: Usage = defaultdict(Fraction)
    for usage in usages:
        for key, amount in usage.items():
            total[key] += amount
    return total
