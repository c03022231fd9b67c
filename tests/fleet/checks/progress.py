"""A job is not left broken or starved: it asks for what it lacks, gets a slot, and leaves bad nodes."""

from itertools import pairwise
from math import inf

from tests.fleet.history import ENTITLED, EVERY_WRITE, RESERVED, touches, without
from tests.fleet.records import DAY, HOUR, MINUTE

_GOOD_WHILE = 6 * HOUR
_POD_TROUBLES = (
    "bug",
    "dying-nodes",
    "late-pods",
    "missing-image",
    "unplaceable-pods",
    "refused-pods",
    "stuck-pod",
)


def _wants_nodes_from(history, frame, lead):
    """From when the job needs other nodes than it can be seen to have."""
    if frame.state not in RESERVED or not history.may_restart(frame):
        return inf
    if not frame.training:
        return history.best(frame, as_seen=True)
    won = (
        [act.at for act in history.acts("ready") if act.at <= frame.at][-1:] if history.job.dispatched else ()
    )
    if any(touches(history.refused("Node"), at, at) for at in won):
        return inf  # It had to start without a label, and Kueue lets nothing send its pods elsewhere.
    ends = [node.ends for node in frame.nodes if node.pod == "live"]
    # It asks no earlier than half-way through its time on them, which is short on nodes that it took over.
    taken = {each.node.name: each.at for each in history.job.takings}
    lead = min([lead, *((n.ends - taken[n.name]) / 2 for n in frame.nodes if n.pod and n.name in taken)])
    has_successor = history.best(frame, as_seen=True) > max(ends)
    return inf if has_successor or history.job.execution_limit else min(ends) - lead


def asks_for_what_it_lacks(history):
    def idle(frame):
        if frame.queued or frame.claim.in_line or frame.hindrance:
            return False
        return _wants_nodes_from(history, frame, history.job.lead), inf

    def excuses():
        # A node under maintenance may come back, and is waited for.
        due = {node.maintenance for frame in history.frames for node in frame.nodes if node.maintenance}
        return [
            *history.obstructed(*EVERY_WRITE),
            *history.backing_off(),
            *history.blocked(),
            *history.held(),
            *history.paced(),
            *history.troubles("typo", after=inf),
            *(
                []
                if history.policy.replaces_unhealthy
                else history.troubles("sick-node", "nodes-without-accelerators", after=inf)
            ),
            *((at, at + history.policy.maintenance_not_ready) for at in due),
        ]

    text = "It needs nodes, and has no request"
    # New nodes have half an hour to show their accelerators.
    yield from history.lasting("not-asking", history.spans(idle), excuses, 45 * MINUTE, text)


def is_not_starved(history):
    run, job = history.run, history.job

    def waits(frame):
        # Before its last day, a renewal may have to leave a share of the slots to new jobs.
        urgent = _wants_nodes_from(history, frame, min(job.lead / 2, DAY))
        return frame.claim.in_line and not frame.queued and (urgent, inf)

    def excuses():
        refusals = history.troubles("quota-taken", after=8 * HOUR)
        foreign = [(each.created, each.ended) for each in run.requests if not each.job]
        full = [(a, b) for a, b in foreign if sum(c <= a < d for c, d in foreign) >= history.limit_at(a)]
        return history.obstructed(*EVERY_WRITE) + refusals + full

    if not (waiting := history.spans(waits)):
        return
    taken = [(each.created, each.ended) for each in run.requests]
    # Another job keeps its turn while it holds slices, unless it may buy no more before it lets them go.
    for other in run.jobs.values() if job.slice_hosts else ():
        if other.slice_hosts and other is not job and other.frames:
            theirs = type(history)(run, other)
            holds = theirs.spans(lambda frame: any(node.held and not node.pod for node in frame.nodes))
            braked = theirs.spans(lambda frame: frame.claim.blocked == "NoProgress")
            for start, end in holds:
                taken += without(
                    [(start, end)], [(a, b) for a, b in braked if a < end < b and not theirs.mended]
                )
    yield from history.lasting(
        "slot-unused", without(waiting, taken), excuses, 15 * MINUTE, "It waits, though no slot is taken"
    )
    if job.slice_hosts:
        return  # It may need more slots than new jobs have.
    # A preempted job is a new one until it has trained again.
    as_new = [
        (start, min((at for at, _ in history.runs if at > start), default=inf))
        for start, _ in history.spans(lambda frame: frame.state == "released" and frame.at > history.started)
    ]
    for request in (each for each in run.requests if each.job not in ("", job.name)):
        is_new = not any(frame.nodes for frame in run.jobs[request.job].frames if frame.at < request.ended)
        spans = [
            (max(a, request.created, history.started), min(b, request.ended))
            for a, b in (waiting if is_new else ())
        ]
        text = f"It has trained, and waits for a slot that new job {request.job} holds"
        yield from history.lasting("starved", without(spans, as_new), excuses, 15 * MINUTE, text)


def _can_do_without(history, frame):
    """Whether it trains on nodes that it need not leave, so that it asks only for growth or a spare."""
    due = any(node.maintenance for node in frame.nodes if node.pod)
    return frame.training and not due and history.in_use_until(frame) - history.job.lead > frame.at


def is_not_displaced_again(history):
    arrivals = [
        history.started,
        *(each.ended for each in history.deliveries if each.ended > history.started),
        inf,
    ]
    displaced = [
        each.ended
        for each in history.requests
        if each.outcome == "Cancelled"
        and history.at(each.ended + 5).state in ENTITLED
        and not history.had_no_room(each.ended)
        and not _can_do_without(history, history.at(each.ended))
        and len(history.queued_at(each.ended - 1)) >= history.limit_at(each.ended)
        and any(
            other.job != each.job and 0 <= other.created - each.ended <= 2 * MINUTE
            for other in history.run.requests
        )
    ]
    for start, end in pairwise(arrivals):
        times = sorted({at for at in displaced if start < at < end})
        if len(times) > 3:
            yield history.finding(
                "displaced-again", times[3], f"It lost its place {len(times)} times in one wait."
            )


def leaves_sick_nodes(history):
    if not (history.policy.replaces_unhealthy and history.troubles("sick-node")):
        return
    sick = {}
    for frame, following in pairwise([*history.frames, history.frames[-1]._replace(at=history.run.end)]):
        for node in frame.nodes:
            if node.sickness and node.pod == "live" and frame.renews and frame.state == "admitted":
                sick[node.name] = (node.sickness, sick.get(node.name, (0, frame.at))[1], following.at)
    # One signal on three nodes may be a broken agent.
    doubted = sum(each.kind == "sick-node" for each in history.run.troubles) > 2
    excuses = history.obstructed(*EVERY_WRITE) + history.held() + history.paced() + history.blocked()
    for name, (sickness, start, end) in sick.items():
        stay, text = [(start, end)], f"It stays on {name} ({sickness})"
        if sickness != "Silent" and not doubted:
            yield from history.lasting("sick-node-kept", stay, excuses.copy, 15 * MINUTE, text)
        # Crashes buy one node and one set at most, and name a node only while nothing else blurs them.
        elif (
            sickness == "Silent"
            and len(sick) == 1
            and not touches(excuses + _blurs(history, start), start, end)
        ):
            waits = history.spans(
                lambda each: bool(each.queued or each.claim.in_line or each.hindrance in ("stage", "old pod"))
            )
            waits += history.backing_off()
            yield from history.lasting("sick-node-kept", stay, waits.copy, 90 * MINUTE, text)


def _blurs(history, second):
    """An earlier bug counts until the job has trained for a good while."""
    long_runs = [start for start, end in history.runs if end - start >= _GOOD_WHILE and start < second]
    bugs = [
        (first, inf) for first, last in history.troubles("bug") if not any(last <= each for each in long_runs)
    ]
    return bugs + history.troubles(*_POD_TROUBLES, after=_GOOD_WHILE)


def leaves_flapping_nodes(history):
    for life in history.job.nodes.values() if history.policy.replaces_unhealthy else ():
        losses = [(start, end) for start, end in history.losses_of(life) if end < inf]
        for (first, _), (_, back) in list(pairwise(losses))[:1]:
            frames = history.between(first, back)
            watched = back - first < DAY and all(each.renews and each.state in RESERVED for each in frames)
            if watched and not touches(history.obstructed(*EVERY_WRITE) + history.held(), first, back + HOUR):
                used = history.spans(
                    lambda frame, name=life.name, back=back: (
                        frame.training
                        and any(node.name == name and node.pod for node in frame.nodes)
                        and (back, inf)
                    )
                )
                text = f"It trains on {life.name}, which was lost twice in a day"
                yield from history.lasting("flapping-node-kept", used, history.paced, 15 * MINUTE, text)


CHECKS = (
    asks_for_what_it_lacks,
    is_not_starved,
    is_not_displaced_again,
    leaves_sick_nodes,
    leaves_flapping_nodes,
)
