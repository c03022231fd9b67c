"""Rules for how Kueue's ClusterQueues, flavors and checks are put together, shared by `lint` and `doctor`."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from admission.api import names
from admission.api.base import Json, View
from admission.api.kueue import AdmissionCheck, ClusterQueue, FlavorAmounts
from admission.api.names import SourceName
from admission.api.policy import PolicySpec
from admission.api.settings import FieldPath
from admission.api.text import listed
from admission.demand.templates import ACCELERATOR_PREFIXES
from admission.preflight.findings import Finding, Rule, Severity

BUILT_IN = f"{names.KUEUE_GROUP}/provisioning-request"
MAX_CHECKS = 64
"""Of one ClusterQueue, in Kueue."""

TWO_CHECKS = Rule(
    "queue-two-checks",
    Severity.ERROR,
    "A check of flexkeeper's shares a flavor with a second one, or with Kueue's built-in check, and both manage "
    "the same pods.",
)
UNMANAGED = Rule(
    "queue-unmanaged-accelerator",
    Severity.WARNING,
    "A flavor under flexkeeper's check has quota for an accelerator that no check's `managedResources` names.",
)
TOPOLOGY = Rule(
    "queue-topology",
    Severity.ERROR,
    "A topology-aware flavor scales from zero only under source Queued, beside a built-in check that manages nothing.",
)
CONCURRENT = Rule(
    "queue-concurrent-admission",
    Severity.ERROR,
    "Under a `concurrentAdmissionPolicy`, Kueue passes no check's pod updates to the job.",
)
RULES = (TWO_CHECKS, UNMANAGED, TOPOLOGY, CONCURRENT)

_NOTHING = "managedResources: [example.com/nothing]"
_CHECKS: FieldPath = ("spec", "admissionChecksStrategy")


@dataclass(frozen=True)
class CapacityCheck:
    """An AdmissionCheck that gets nodes: flexkeeper's, or Kueue's built-in one."""

    name: str
    ours: bool
    policy: PolicySpec | None
    """None if its parameters are not at hand."""
    broken: bool = False
    """Its parameters are known to be missing or unreadable."""


class _FlavorSpec(View):
    node_labels: dict[str, str] = {}
    topology_name: str | None = None


class Flavor(View):
    spec: _FlavorSpec = _FlavorSpec()


class _Policies(View):
    concurrent_admission_policy: Json | None = None


class Queue(View):
    """A ClusterQueue, with what only these rules read."""

    queue: ClusterQueue
    policies: _Policies

    @classmethod
    def of(cls, raw: Json) -> "Queue":
        match raw:
            case {"spec": {"admissionChecks": [_, *_] as listed_checks} as spec}:  # As v1beta1 has them.
                strategy = {"admissionChecks": [{"name": name} for name in listed_checks]}
                raw = raw | {"spec": {"admissionChecksStrategy": strategy, **spec}}
        return cls(queue=ClusterQueue.read(raw), policies=_Policies.read(raw.get("spec") or {}))

    @property
    def name(self) -> str:
        return self.queue.metadata.name

    @cached_property
    def flavors(self) -> dict[str, FlavorAmounts]:
        return {flavor.name: flavor for group in self.queue.spec.resource_groups for flavor in group.flavors}

    @cached_property
    def resources(self) -> frozenset[str]:
        return frozenset(amount.name for flavor in self.flavors.values() for amount in flavor.resources)

    @cached_property
    def flavors_by_check(self) -> dict[str, frozenset[str]]:
        rules, every = self.queue.spec.admission_checks_strategy.admission_checks, frozenset(self.flavors)
        return {rule.name: self.queue.flavors_under(rule.name) or every for rule in rules[:MAX_CHECKS]}


def check(
    queue: Queue, checks: Mapping[str, CapacityCheck | None], flavors: Mapping[str, Flavor]
) -> Iterator[Finding]:
    """`checks` has None for a check of another controller, and lacks those that are not at hand."""
    covered = queue.flavors_by_check
    present = [found for name in covered if (found := checks.get(name))]
    if not any(one.ours for one in present):
        return
    if queue.policies.concurrent_admission_policy is not None:
        yield CONCURRENT.finding(
            ("spec", "concurrentAdmissionPolicy"),
            f"ClusterQueue {queue.name} uses concurrent admission, under which Kueue cannot bind a job's pods to "
            "the nodes that a check got for them. flexkeeper keeps such jobs Pending, and asks for no nodes.",
            f"Remove concurrentAdmissionPolicy. To limit a job's wait, use {names.MAX_WAIT_ANNOTATION} with "
            f"{names.FALLBACK_QUEUE_ANNOTATION}.",
        )
    for first, second in combinations(sorted(present, key=lambda one: (not one.ours, one.name)), 2):
        shared = sorted(covered[first.name] & covered[second.name])
        if first.ours and shared and _manage_the_same_pods(first, second, queue):
            topology_aware = any(name in flavors and flavors[name].spec.topology_name for name in shared)
            yield _two_checks(queue, first, second, shared, topology_aware=topology_aware)
    for name, amounts in queue.flavors.items():
        if any(name in under and other not in checks for other, under in covered.items()):
            continue  # The check that we cannot see may be what is missing.
        applying = [one for one in present if name in covered[one.name]]
        if any(one.ours for one in applying):
            yield from _unmanaged(queue, amounts, applying)
            if name in flavors and flavors[name].spec.topology_name:
                yield from _topology(queue, name, applying)


def managed_by(policy: PolicySpec, queue: Queue) -> set[str]:
    """Those of its resources that a pod in this queue may request. An empty list manages every pod."""
    return {
        name
        for name in policy.managed_resources or ["cpu"]
        if name in queue.resources or name in ("cpu", "memory") or name.startswith(ACCELERATOR_PREFIXES)
    }


def _manage_the_same_pods(first: CapacityCheck, second: CapacityCheck, queue: Queue) -> bool:
    if first.policy is None or second.policy is None:
        return False
    a, b = managed_by(first.policy, queue), managed_by(second.policy, queue)
    # Pods request one kind of accelerator, but any of them may also request CPU or memory.
    return bool(a and b and (a & b or not all(name.startswith(ACCELERATOR_PREFIXES) for name in a | b)))


def _two_checks(
    queue: Queue, first: CapacityCheck, second: CapacityCheck, shared: Sequence[str], *, topology_aware: bool
) -> Finding:
    fix = (
        f"Take {second.name} out of its admissionChecksStrategy, or part the two with onFlavors or with "
        "managedResources that no pod has in common."
    )
    if second.ours:
        other = second.name
        outcome = (
            f"A pod can be bound to only one set of nodes, so {first.name}, the first by name, gets them, and "
            f"the policy of {second.name} has no effect on those pods."
        )
    else:
        other = f"Kueue's built-in check {second.name}"
        outcome = "A job asks for its capacity twice, and its pods can be bound to only one set of nodes."
        if topology_aware:
            fix = f"A topology-aware flavor needs that check, so give it a ProvisioningRequestConfig with {_NOTHING}."
    return TWO_CHECKS.finding(
        _CHECKS,
        f"ClusterQueue {queue.name} has both {first.name} and {other} on flavor {listed(shared)}, and they "
        f"manage the same pods. {outcome}",
        fix,
    )


def _unmanaged(queue: Queue, flavor: FlavorAmounts, checks: Sequence[CapacityCheck]) -> Iterator[Finding]:
    lists = [one.policy.managed_resources if one.policy else [] for one in checks]
    managed = {name for names_of_one in lists for name in names_of_one}
    if not all(lists) or managed & {"cpu", "memory"}:
        return
    unmanaged = [
        amount.name
        for amount in flavor.resources
        if amount.name.startswith(ACCELERATOR_PREFIXES)
        and amount.name not in managed
        and str(amount.nominal_quota) != "0"
    ]
    if unmanaged:
        ours = next(one.name for one in checks if one.ours)
        yield UNMANAGED.finding(
            _CHECKS,
            f"ClusterQueue {queue.name} has quota for {listed(unmanaged)} in flavor {flavor.name}, which check "
            f"{ours} does not manage, so such jobs are admitted with no nodes asked for.",
            f"Add {listed(unmanaged)} to the managedResources of its parameters, unless those nodes exist already.",
        )


def _topology(queue: Queue, flavor: str, checks: Sequence[CapacityCheck]) -> Iterator[Finding]:
    for one in checks:
        if not one.ours or one.policy is None or one.policy.source is SourceName.DYNAMIC_SLICE:
            continue
        if one.policy.source is not SourceName.QUEUED:
            fix = f"Source {one.policy.source} needs a flavor without topologyName."
        elif all(other.ours or other.broken for other in checks):
            fix = (
                f"Kueue waits for nodes only under its own check. Add to this flavor an AdmissionCheck of {BUILT_IN} "
                f"whose ProvisioningRequestConfig has {_NOTHING}, as manifests/examples/topology-aware.yaml does."
            )
        else:
            continue
        yield TOPOLOGY.finding(
            _CHECKS,
            f"In ClusterQueue {queue.name}, topology-aware flavor {flavor} cannot scale from zero under "
            f"{one.name}: Kueue reserves quota only where nodes exist already.",
            fix,
        )


def capacity_check(raw: Json, policy_of: Callable[[str, str], PolicySpec | None]) -> CapacityCheck | None:
    """None for a check of another controller. `policy_of` takes the kind and the name of its parameters."""
    found = AdmissionCheck.read(raw)
    spec = found.spec
    if spec.controller_name not in (names.CONTROLLER_NAME, BUILT_IN):
        return None
    policy = policy_of(spec.parameters.kind, spec.parameters.name) if spec.parameters else PolicySpec()
    return CapacityCheck(found.metadata.name, spec.controller_name == names.CONTROLLER_NAME, policy)
