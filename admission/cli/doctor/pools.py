"""Which source each node pool needs, whether the queues give it that, and whether renewals fit. Pure."""

from collections.abc import Iterator, Mapping, Sequence

from admission.api import names
from admission.api.names import SourceName
from admission.api.text import counted, listed
from admission.cli.doctor.checks import Gate, gates
from admission.cli.doctor.findings import Finding, Level, finding
from admission.cli.doctor.pool import KNOWN_LABELS, Pool
from admission.cli.doctor.setup import Setup
from admission.cli.doctor.versions import GKE_FLOORS, below
from admission.demand.templates import ACCELERATOR_PREFIXES

FLEX_START = (SourceName.QUEUED, SourceName.NODE_BY_NODE)

Sizes = Mapping[str, int]


def node_pools(
    setup: Setup, pools: Sequence[Pool], sizes: Sizes | None, *, created: bool
) -> Iterator[Finding]:
    """`created` says that GKE makes pools as they are needed. `sizes` is None if they could not be read."""
    ours = [gate for gate in gates(setup) if gate.policy.source in FLEX_START and _gets_nodes(gate)]
    measured: set[tuple[str, ...]] = set()
    for pool in pools:
        if pool.source:
            alike = [other for other in pools if pool.is_like(other)]
            checks = {g.check for g in ours if g.policy.source is pool.source and pool in _selected(g, pools)}
            yield _source(pool, sorted(checks))
        # GKE looks after a pool of its own making, and makes another when that is full.
        if pool.source in FLEX_START and not pool.given.autoscaling.autoprovisioned:
            yield from _faults(pool)
            family = tuple(other.name for other in alike)
            if any(pool.rooms({})) and family not in measured:
                measured.add(family)
                yield _room(pool, alike, sizes)
    if plain := [pool.name for pool in pools if not pool.source]:
        yield finding("Pools", Level.OK, f"No source is needed for {listed(plain)}, with ordinary nodes.")
    if created:
        message = "GKE creates node pools here, so a flavor need not select one that exists."
        yield finding("Pools", Level.OK, message)
    else:
        for gate in ours:
            yield from _unserved(gate, _selected(gate, pools))
    if sizes is not None:
        yield from _renewals(setup, pools, sizes)


def _gets_nodes(gate: Gate) -> bool:
    """False for a flavor of CPUs and memory beside one of accelerators, and for other provisioning classes."""
    if gate.policy.provisioning_class_name != names.QUEUED_CLASS:
        return False
    accelerated = any(name.startswith(ACCELERATOR_PREFIXES) for name in gate.queue.resources)
    return bool(gate.accelerators or (gate.node_labels and not accelerated))


def _selected(gate: Gate, pools: Sequence[Pool]) -> list[Pool]:
    """GKE gives nodes more labels than we can tell, so one that no pool has is taken to match."""
    known = KNOWN_LABELS.union(*(pool.labels for pool in pools))
    return [
        pool
        for pool in pools
        if all(pool.labels.get(key) == value for key, value in gate.node_labels.items() if key in known)
        and (not gate.accelerators or pool.resource in gate.accelerators or pool.may_be_unknown_tpu)
    ]


def _source(pool: Pool, checks: Sequence[str]) -> Finding:
    message = f"{pool.name} ({pool.given.config.machine_type}) needs source {pool.source}"
    if checks:
        return finding("Pools", Level.OK, f"{message}, which {listed(checks)} gives it.")
    hint = f" No queue gives it that. To get one, add --print-queue {pool.name}"
    return finding("Pools", Level.OK, f"{message}.{hint if pool.source in FLEX_START else ''}")


def _faults(pool: Pool) -> Iterator[Finding]:
    given, update = pool.given, f"gcloud container node-pools update {pool.name}"
    if not any(pool.rooms({})):
        fix = f"Run {update} with --enable-autoscaling, and --total-max-nodes above 0."
        yield finding("Pools", Level.ERROR, f"{pool.name} cannot grow, so it gets no flex-start nodes.", fix)
    elif pool.slice_hosts and max(pool.rooms({})) < pool.slice_hosts:
        message = f"{pool.name} may not grow to the {pool.slice_hosts} hosts of its {pool.topology} slice."
        yield finding("Pools", Level.ERROR, message, f"Run {update} with --max-nodes {pool.slice_hosts}.")
    if given.status in ("ERROR", "RUNNING_WITH_ERROR", "STOPPING"):
        fix = f"See why with gcloud container node-pools describe {pool.name}."
        yield finding("Pools", Level.WARNING, f"{pool.name} is in state {given.status}.", fix)
    if given.management.auto_repair:
        message = f"{pool.name} has auto-repair on, which flex-start does not support."
        yield finding("Pools", Level.WARNING, message, f"Run {update} with --no-enable-autorepair.")
    floor = GKE_FLOORS[SourceName.QUEUED][bool(pool.tpu)]
    if given.version and below(given.version, floor.version):
        message = f"{pool.name} runs {given.version}, and {floor.purpose} need {floor.version}."
        yield finding("Pools", floor.level, message, "Upgrade the node pool.")


def _room(pool: Pool, alike: Sequence[Pool], sizes: Sizes | None) -> Finding:
    """A renewal holds two sets of nodes at once, in one place or in two."""
    most, second, *_ = [*sorted((room for each in alike for room in each.rooms({})), reverse=True), 0]
    free = None if sizes is None else max(room for each in alike for room in each.rooms(sizes))
    others = [each.name for each in alike if each is not pool]
    subject = pool.name + (f", with {listed(others, 3)}," if others else "")
    if pool.source is SourceName.NODE_BY_NODE:
        now = "an unknown number of nodes" if free is None else counted(free, "more node")
        message = f"{subject} has room for {now}. GKE needs some to replace a node before it ends."
        return finding(
            "Pools", Level.WARNING if free == 0 else Level.OK, message, _more(pool) * (free == 0) or None
        )
    largest = second if pool.slice_hosts else max(most // 2, second)
    if not largest:
        message = f"{pool.name} has no room for a renewal, so a job there stops until it gets new nodes."
        return finding("Pools", Level.WARNING, message, _more(pool))
    now = "" if free is None else f" Now {counted(free, 'more node')} would fit."
    return finding("Pools", Level.OK, f"{subject} can renew a job of up to {counted(largest, 'node')}.{now}")


def _more(pool: Pool) -> str:
    if pool.slice_hosts:
        return (
            f"A pool is one slice, so make another like {pool.name} for each slice that is renewed at once."
        )
    option = "--total-max-nodes" if pool.given.autoscaling.total_max_node_count else "--max-nodes"
    return f"Raise {option} with gcloud container node-pools update {pool.name}."


def _renewals(setup: Setup, pools: Sequence[Pool], sizes: Sizes) -> Iterator[Finding]:
    """Each job is tried alone, as jobs are seldom due at once."""
    by_name = {pool.name: pool for pool in pools if not pool.given.autoscaling.autoprovisioned}
    for job, held in setup.renewing.items():
        rooms = {pool.name: pool.rooms(sizes) for pool in pools}
        for name, nodes in sorted(held.items(), key=lambda item: -item[1]):
            if name not in by_name:
                continue
            alike = (rooms[other.name] for other in pools if by_name[name].is_like(other))
            place = next((each for each in alike if max(each, default=0) >= nodes), None)
            if place is None:
                message = (
                    f"{job} renews, but there is no room now for {counted(nodes, 'more node')} like {name}'s."
                )
                yield finding("Pools", Level.WARNING, message, _more(by_name[name]))
                break
            place[place.index(max(place))] -= nodes


def _unserved(gate: Gate, selected: Sequence[Pool]) -> Iterator[Finding]:
    source = gate.policy.source
    if any(pool.source is source for pool in selected):
        return
    where = f"In ClusterQueue {gate.queue.name}, flavor {gate.flavor} has source {source} from {gate.check}"
    if other := next((pool for pool in selected if pool.source), None):
        yield finding(
            "Pools",
            Level.ERROR,
            f"{where}, but {other.name}, which it selects, needs {other.source}. Its jobs get no nodes.",
            f"Set source: {other.source} in a CapacityPolicy for that check, or make a pool for {source}.",
        )
    elif source is SourceName.QUEUED or not selected:
        fix = "Make such a pool, as docs/admin/install.md shows, or correct the flavor's nodeLabels."
        yield finding("Pools", Level.WARNING, f"{where}, but selects no flex-start pool.", fix)
