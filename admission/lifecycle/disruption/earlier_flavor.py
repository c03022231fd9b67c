"""Let Kueue choose afresh for a waiting job when an earlier flavor, such as a reservation, has room again.

We only guess at what Kueue would pick. A wrong guess costs an eviction and not the request, and is
repeated ever more rarely.
"""

from collections import defaultdict
from fractions import Fraction

from admission.api.capacity import Capacity
from admission.api.kueue import ClusterQueue, FlavorAmounts
from admission.api.phases import Reason
from admission.api.policy import HandoverMethod
from admission.api.times import after, stamp
from admission.demand.groups import Member
from admission.demand.templates import read_template
from admission.lifecycle.disruption import handover
from admission.lifecycle.draft import Draft
from admission.lifecycle.inputs import Inputs

_MAX_DOUBLINGS = 4


def fall_back(draft: Draft, capacity: Capacity) -> bool:
    """Returns whether the job is now being requeued."""
    rule, queue, status, since = (
        draft.policy.fall_back,
        draft.snapshot.queue,
        draft.status,
        draft.workload.reserved_at,
    )
    if (
        rule is None
        or draft.workload.dispatched  # An eviction would cost it its Workload, and so its request.
        or queue is None
        or since is None
        or any(request.provisioned_at for request in capacity.requests)
    ):
        return False
    if draft.wait_until(after(since, rule.interval_seconds << min(status.fall_backs, _MAX_DOUBLINGS))):
        return False
    waiting = {name for request in capacity.requests for name in request.pod_sets}
    if status.grants != draft.recorded.grants or draft.creations:
        return False  # First get into Google's queue, in case Kueue picks ours again.
    if not _fit_earlier(draft, queue, [member for member in draft.members if member.name in waiting]):
        return False
    # One job of a queue at a time, or room for one would evict them all.
    turn = f"fallback/{queue.metadata.name}"
    if turn in draft.snapshot.taken_locks:
        draft.awaited_lock = turn
        return False
    status.fall_backs += 1
    stop = handover.announce(draft, Reason.FALLING_BACK, stamp(draft.now), HandoverMethod.REQUEUE)
    stop.turn = turn
    handover.stop_when_due(draft, stop)
    return True


def _fit_earlier(inputs: Inputs, queue: ClusterQueue, members: list[Member]) -> bool:
    """Whether every podSet that we gate would fit a flavor that we do not, as Kueue goes through them."""
    gated = queue.flavors_under(inputs.snapshot.key.check)
    taken: defaultdict[tuple[str, str], Fraction] = defaultdict(Fraction)
    for member in members:
        earlier = [
            f
            for name in sorted(member.flavors & gated)
            for f in queue.flavors_before(name)
            if f.name not in gated
        ]
        for flavor in filter(lambda flavor: _suits(inputs, member, flavor), earlier):
            room = queue.room_in(flavor)
            needs = {
                name: amount * member.count
                for name, amount in (member.template.requests | {"pods": Fraction(1)}).items()
                if name in room
            }
            if all(taken[flavor.name, name] + amount <= room[name] for name, amount in needs.items()):
                for name, amount in needs.items():
                    taken[flavor.name, name] += amount
                break
        else:
            return False
    return bool(members)


def _suits(inputs: Inputs, member: Member, candidate: FlavorAmounts) -> bool:
    flavor = inputs.snapshot.flavors.get(candidate.name)
    if flavor is None:
        return False
    own = read_template(
        next(pod_set for pod_set in inputs.workload.spec.pod_sets if pod_set.name == member.name)
    )
    blocking = [taint for taint in flavor.spec.node_taints if taint.get("effect") != "PreferNoSchedule"]
    selectable = all(own.selects(key) in (None, value) for key, value in flavor.spec.node_labels.items())
    return selectable and all(own.tolerates(taint, flavor.spec.tolerations) for taint in blocking)
