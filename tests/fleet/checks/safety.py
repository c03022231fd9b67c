"""What must never happen: a request past the limit, Ready without nodes, a leak, a needless write or rejection."""

from itertools import takewhile

from tests.fleet.history import ENTITLED, EVERY_WRITE, hours, touches
from tests.fleet.records import MINUTE

# GKE's reasons that no waiting mends.
_PERMANENT = (
    "ProvisioningRequestSingleZoneInfeasible",
    "InvalidArgument",
    "ZoneNotSupported",
    "PermissionDenied",
    "PermissionsError",
)
# Those that end by themselves or when others leave, which no retry limit applies to.
_PASSING = (
    "NodepoolInBackoff",
    "IPSpaceExhausted",
    "QuotaExceeded",
    "LimitExceeded",
    "NodepoolSizeReached",
    "ClusterNodeLimitExceeded",
    "OutOfResources",
    "InvalidReservation",
    "Deleted",
)
_NO_POOL = ("NoQueuedNodepoolAvailable", "ProvisioningRequestNotSchedulableInNodepool")


def over_the_limit(history):
    run = history.run
    for request in history.requests:
        earlier = run.requests[: run.requests.index(request)]
        queued = 1 + sum(each.ended > request.created for each in earlier)
        if queued > (
            limit := max(history.limit_at(request.created), history.limit_at(max(0, request.created - 1)))
        ):
            yield history.finding(
                "over-the-limit", request.created, f"{queued} requests, under a limit of {limit}."
            )


def ready_without_nodes(history):
    for act in history.acts("ready"):
        # Nobody can tell a node that went before it was seen from one that is still starting.
        unseen = any(
            act.at - 30 * MINUTE <= life.born <= life.removed <= act.at for life in history.job.nodes.values()
        )
        if act.count < act.before.need and not unseen:
            yield history.finding(
                "ready-without-nodes", act.at, f"{act.count} of {act.before.need} nodes were there."
            )


def leaks(history):
    def keeps(frame):
        return frame.state not in ENTITLED and bool(frame.queued or any(node.marked for node in frame.nodes))

    text = "It has ended or was preempted, and keeps a request or marks on nodes"
    yield from history.lasting(
        "leak", history.spans(keeps), lambda: history.obstructed(*EVERY_WRITE), 2 * MINUTE, text
    )
    stranded = history.spans(lambda frame: frame.hindrance == "stranded")
    text = "It has moved to its fallback queue, and its pods still select our nodes"
    yield from history.lasting(
        "stranded", stranded, lambda: history.obstructed(*EVERY_WRITE), 2 * MINUTE, text
    )


def needless_writes(history):
    for act in history.acts("idle-write"):
        yield history.finding(
            "idle-write", act.at, f"{act.detail}, though nothing had changed and no timer was due."
        )
    for act in history.acts("delete-foreign"):
        yield history.finding("foreign-deletion", act.at, f"Request {act.detail} was not ours.")
    events = history.acts("event")
    for first, last in zip(events, events[150:], strict=False):
        alike = {each.detail.partition(":")[0] for each in events if first.at <= each.at <= last.at}
        if len(alike) == 1 and not any(first.at <= each.created <= last.at for each in history.requests):
            if not touches(history.obstructed("ProvisioningRequest", "PodTemplate"), first.at, last.at):
                yield history.finding("event-flood", first.at, f"150 Events in a row: {first.detail}")
            return


def rejections(history):
    for act in history.acts("reject"):
        if not _may_be_rejected(history, act):
            trained = "It had trained. " if history.started < act.at else ""
            yield history.finding("wrongful-rejection", act.at, trained + act.detail[:200])


def _may_be_rejected(history, act):
    job, lives = history.job, history.job.nodes.values()
    if not act.before.renews and any(life.ends <= act.at + 2 * MINUTE for life in lives):
        return True
    if "lead-time-seconds" in act.detail and history.troubles("typo"):
        return history.started > act.at or any(
            each.state == "released" for each in history.between(history.started, act.at)
        )
    if history.started < act.at:
        return False
    failures = [each for each in history.failures if each.ended <= act.at]
    unplaced = [each.ended for each in failures if each.outcome in _NO_POOL]
    counted = [each for each in failures if each.outcome not in _PASSING + _NO_POOL]
    return bool(
        any(each.outcome in _PERMANENT for each in failures)
        or len(counted) > history.policy.retries
        or (unplaced and act.at - unplaced[0] > 30 * MINUTE)
        or (job.wait_limit and act.at - job.submitted >= job.wait_limit)
        or (failures and not job.fits_pools)
    )


def nodes_too_short(history):
    """A job that states how long it may run gets nodes that last as long."""
    limit, admitted = history.job.execution_limit, history.spans(lambda frame: frame.state == "admitted")
    if not (limit and admitted):
        return
    start, end = admitted[0]
    ends = min((node.ends for node in history.at(history.started).nodes if node.pod), default=0)
    waited = history.obstructed(*EVERY_WRITE) + history.held()
    if start <= history.started < ends <= end and ends < start + limit and not touches(waited, 0, start):
        text = f"It may run for {hours(limit)}, and its nodes ended after {hours(ends - start)}."
        yield history.finding("nodes-too-short", ends, text)


def _slots_of(history, job, second):
    """Among equals, the namespace that holds fewest goes first."""
    held = (each for each in history.queued_at(second) if each.created < second)
    owners = (history.run.jobs.get(each.job) for each in held)
    return sum(owner is not None and owner.namespace == job.namespace for owner in owners)


def overtaken(history):
    """Waiting for a slot costs no place in line."""
    job = history.job
    if job.slice_hosts:
        return
    for start, end in history.spans(
        lambda frame: frame.claim.in_line and frame.at < history.started and not frame.nodes
    ):
        for request in history.run.requests:
            other = history.run.jobs.get(request.job)
            if not (other and start + MINUTE < request.created < end - MINUTE):
                continue
            is_new = not any(frame.nodes for frame in other.frames if frame.at <= request.created)
            behind = (-other.priority, other.submitted) > (-job.priority, job.submitted)
            if other.priority == job.priority:
                # A job that needs several slots stays first once it has been, until it has them all.
                before = [each for each in other.frames if other.slice_hosts and each.at < request.created]
                earlier = (each.at for each in takewhile(lambda each: each.claim.in_line, reversed(before)))
                behind &= all(
                    _slots_of(history, other, at) >= _slots_of(history, job, at)
                    for at in (*earlier, request.created)
                    if start <= at <= request.created
                )
            excuses = history.obstructed(*EVERY_WRITE, after=MINUTE) + history.backing_off()
            if is_new and behind and not touches(excuses, request.created, request.created):
                yield history.finding(
                    "overtaken", request.created, f"Job {other.name} came later, and went first."
                )


CHECKS = (over_the_limit, ready_without_nodes, leaks, needless_writes, rejections, nodes_too_short, overtaken)
