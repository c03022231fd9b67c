"""Money follows progress: little is bought in vain, nothing idles without bound, and no doomed request is repeated."""

from tests.fleet.history import ESSENTIAL, hours, touches, without
from tests.fleet.records import DAY, HOUR, MINUTE


def idles_within_bounds(history):
    policy = history.policy
    # A node can wait for the rest of its set, then for a missing node, and then for its pod.
    bound = policy.hold + policy.max_idle + policy.bind + history.job.stage + HOUR
    overdue = []
    for life in history.job.nodes.values():
        if min(life.removed, history.run.end) - life.born > bound:
            idle = history.spans(lambda frame, life=life: _is_idle(history, frame, life))
            gaps = history.obstructed(*ESSENTIAL, "Node") + history.troubles(
                "spares-edited", "resize", after=1
            )
            for start, end in without(idle, gaps):
                # Until the last that the policy allows, each pods-ready timeout keeps the node afresh.
                timeouts = set(history.requeues) - {act.at for act in history.stops}
                again = (
                    min(sum(start + MINUTE < at < end for at in timeouts), policy.attempts - 2)
                    * policy.max_idle
                )
                if end - start > bound + again:
                    overdue.append((start + bound, end, life.name))
    for start, end, name in overdue:
        if sum(a <= start < b for a, b, _ in overdue) > history.at(start).spares:
            yield history.finding(
                "idle-too-long", start, f"{name} stood idle for {hours(end - start + bound)}."
            )
            return


def _is_idle(history, frame, life):
    if not life.born <= frame.at < life.removed:
        return False
    hosts = history.job.slice_hosts
    return not any(
        node.pod and (node.request == life.request if hosts else node.name == life.name)
        for node in frame.nodes
    )


def holds_no_bad_node(history):
    def bad_among(frame):
        judged = history.policy.replaces_unhealthy and frame.renews
        held = (node for node in frame.nodes if node.held)
        return {
            node.name
            for node in held
            if not node.ready or (judged and (node.sickness not in ("", "Silent") or not node.capable))
        }

    def excuses():
        return history.obstructed(*ESSENTIAL, "Node")

    if len(history.troubles("sick-node")) > 2:
        return  # One signal on three nodes may be a broken agent.
    allowance = history.policy.maintenance_not_ready + 30 * MINUTE
    for name in sorted(set().union(*map(bad_among, history.frames))):
        held = history.spans(lambda frame, name=name: name in bad_among(frame))
        yield from history.lasting(
            "bad-node-held", held, excuses, allowance, f"{name} does not work, and is held"
        )


def buys_little_in_vain(history):
    policy, fruitful = history.policy, set()
    for start, end in history.runs:
        if end - start >= policy.progress:
            frames = history.between(start, end - 1)
            fruitful |= {node.request for frame in frames for node in frame.nodes if node.pod}
    released = [start for start, _ in history.spans(lambda frame: frame.state == "released")]
    sets, since = 0, None
    for delivery in history.deliveries:
        at, frame = delivery.ended, history.at(delivery.ended - 1)
        if delivery.label in fruitful or (
            since is not None and any(since <= each <= at for each in released)
        ):
            sets, since = 0, None
        if delivery.label in fruitful or (frame.training and delivery.nodes <= frame.spares):
            continue
        if _could_not_be_cancelled(history, delivery):
            continue
        since = at if since is None else since
        sets += delivery.nodes / frame.need if history.job.slice_hosts else 1
        # Two more may be on their way when the limit is reached: a missing node, and a whole set beside it.
        if sets > policy.attempts + 2 * (1 + _backoffs_within(policy, at - since)):
            yield history.finding(
                "bought-in-vain", at, f"{sets:.0f} deliveries in {hours(at - since)} brought no progress."
            )
            return


def _could_not_be_cancelled(history, delivery):
    """Whether it was asked for a stopped job, which resumed without it while deletions were refused."""
    resumed = (start for start, _ in history.runs if delivery.created < start <= delivery.ended)
    return any(touches(history.refused("Deletion"), start, start) for start in resumed)


def _backoffs_within(policy, seconds):
    count = 0
    while (seconds := seconds - min(policy.brake_base * 3**count, policy.brake_max)) >= 0:
        count += 1
    return count


def buys_little_for_a_bug(history):
    others = [each for each in history.run.troubles if each.job == history.job.name and each.kind != "bug"]
    for start, end in history.troubles("bug") if not others else ():
        frame = history.at(start)
        due = min((node.ends for node in frame.nodes), default=0) - history.job.lead
        nodes = sum(each.nodes for each in history.deliveries if start < each.created < min(end, due))
        undisturbed = not (history.obstructed(*ESSENTIAL, "Node") or history.held())
        if (
            frame.training
            and undisturbed
            and nodes > frame.need + frame.spares + (history.job.slice_hosts or 1)
        ):
            yield history.finding(
                "bought-for-a-bug", start, f"{nodes} nodes were bought for the job's own crashes."
            )


def repeats_no_doomed_request(history):
    parts = history.frames[0].need // history.job.slice_hosts if history.job.slice_hosts else 1
    own = [each for each in history.failures if each.own_pool]
    # A missing node and a whole set may each be asked for, at first more often than the longest backoff.
    backoff = history.policy.retry_backoff_max
    if history.troubles("quota-taken"):
        backoff = min(backoff, 30 * MINUTE)  # The quota's probes set the pace, and not the policy.
    most = 2 * parts * (DAY // backoff + 15)
    for failures, allowed, why in (
        (own, 12 * parts, ", as the job itself fills the pool"),
        (history.failures, most, ""),
    ):
        for first, last in zip(failures, failures[allowed:], strict=False):
            # Each node that goes may have made room, which is worth a few tries.
            freed = sum(0 <= life.removed - first.created < DAY for life in history.job.nodes.values())
            # Each time that one drops out, the job needs another afresh.
            freed += sum(
                0 <= at - first.created < DAY
                for life in history.job.nodes.values()
                for at, _ in life.dropouts
            )
            count = sum(first.created <= each.created < first.created + DAY for each in failures)
            if last.created - first.created < DAY and count > allowed + 4 * freed:
                yield history.finding(
                    "doomed-requests",
                    first.created,
                    f"Over {allowed} requests failed in a day{why}: {last.outcome}.",
                )
                return


CHECKS = (
    idles_within_bounds,
    holds_no_bad_node,
    buys_little_in_vain,
    buys_little_for_a_bug,
    repeats_no_doomed_request,
)
