"""A job is stopped only for a gain, in time, with notice, and no more often than it must be."""

from math import inf

from tests.fleet.history import ESSENTIAL, EVERY_WRITE, hours, touches
from tests.fleet.records import HOUR, MINUTE


def _is_well(history, frame):
    used = [node for node in frame.nodes if node.pod == "live"]
    return frame.training and frame.hindrance != "bug" and all(history.works(node, frame.at) for node in used)


def _planned_stops(history):
    """Those of a job that was training on good nodes, and had been for a while."""
    return [
        act
        for act in history.stops
        if _is_well(history, act.before)
        and all(each.training for each in history.between(act.at - 10 * MINUTE, act.at - 1))
    ]


def stops_only_for_a_gain(history):
    for act in _planned_stops(history):
        frame, until = act.before, history.in_use_until(act.before)
        # A stop that is on record is seen through, however late its write goes out.
        late = touches(history.obstructed(*ESSENTIAL), act.at - 1, act.at) or history.troubles(
            "bug", "sick-node"
        )
        if late or until <= act.at + 15 * MINUTE:
            continue
        # Growth that has yet to come is no part of what the job moves to.
        frame = frame._replace(need=sum(node.pod == "live" for node in frame.nodes))
        best = history.best(frame, as_seen=True)
        # Where its sets share a label, nothing shows which nodes belong together.
        if history.job.elastic or history.job.dispatched:
            ends = sorted(history.until(node, act.at) for node in history.working(frame, as_seen=True))
            best = ends[-frame.need]
        # Moving onto the first of several replacements is a gain once it would otherwise be let go.
        idle = (node for node in history.working(frame, as_seen=True) if not node.pod)
        saves_one = any(
            history.until(node, act.at) > until
            and act.at - history.job.nodes[node.name].born >= history.policy.hold
            for node in idle
        )
        if best <= until and not saves_one:
            others = any(not node.pod for node in frame.nodes)
            text = f"Its nodes were good for {hours(until - act.at)} more, and it had no better ones."
            yield history.finding("moved-to-worse-nodes" if others else "needless-restart", act.at, text)


def merges_stops(history):
    stops = _planned_stops(history)
    for first, third in zip(stops, stops[2:], strict=False):
        known = {node.name for node in first.before.nodes if node.maintenance}
        left = [
            {
                node.name
                for node in act.before.nodes
                if node.pod and node.maintenance == history.in_use_until(act.before)
            }
            for act in stops
            if first.at <= act.at <= third.at
        ]
        # After a forced stop, replacements that have yet to come can be waited for only by not training.
        forced = history.in_use_until(first.before) <= first.at + 15 * MINUTE
        forced &= history.best(first.before, as_seen=True) <= third.at + 15 * MINUTE
        if third.at - first.at < 3 * HOUR and all(each & known for each in left) and not forced:
            yield history.finding(
                "stops-not-merged",
                first.at,
                "Three stops in three hours, for maintenance that was known at the first.",
            )
            return


def does_not_loop(history):
    stops = [act.at for act in history.stops]
    # Three at once, and then after 10, 20, 40 and 60 minutes.
    for first, last in zip(stops, stops[history.policy.attempts + 5 :], strict=False):
        if last - first < 2 * HOUR and not history.progressed(first, last):
            yield history.finding(
                "restart-loop",
                first,
                f"{history.policy.attempts + 6} stops in {hours(last - first)}, with no progress.",
            )
            return


def uses_its_successor(history):
    def has_better(frame):
        if not (frame.training and frame.renews):
            return False
        in_use = {history.family(node) for node in frame.nodes if node.pod}
        ends = [until for family, until in history.sets(frame).items() if family not in in_use]
        return max(ends, default=-inf) > history.in_use_until(frame)

    def excuses():
        return history.cannot_move() + history.held()

    # Its spare, like any new node, has half an hour to come up.
    text = "A whole successor stands idle"
    yield from history.lasting("successor-unused", history.spans(has_better), excuses, 45 * MINUTE, text)


def gives_notice(history):
    ends = [(act.at, "It was stopped") for act in _planned_stops(history)]
    for _, end in history.runs:
        frame = history.at(end - 1)
        if end < history.run.end and _is_well(history, frame) and history.in_use_until(frame) == end:
            if frame.renews and not touches(history.obstructed(*EVERY_WRITE), end - 10 * MINUTE, end):
                yield history.finding("stopped-too-late", end, "Its nodes stopped under it.")
            elif any(node.pod and node.ends == end for node in frame.nodes):
                ends.append((end, "Its nodes ended"))
    for at, what in ends:
        excuses = history.obstructed(*ESSENTIAL, "Pod") + history.troubles("resize", "bug", "sick-node")
        steady = all(each.training for each in history.between(at - 10 * MINUTE, at - 1))
        if steady and not history.at(at - MINUTE).notice and not touches(excuses, at - 10 * MINUTE, at):
            yield history.finding("no-notice", at, f"{what}, and its pods had not been told.")


def stays_on_its_worker(history):
    """MultiKueue takes a job away that is requeued, with all its nodes and requests."""
    for act in history.stops if history.job.dispatched else ():
        if act.detail == "Requeue" and not touches(history.refused("Node", "Pod"), 0, act.at):
            yield history.finding(
                "taken-from-its-worker", act.at, "It was requeued, and could have been paused."
            )


CHECKS = (
    stays_on_its_worker,
    stops_only_for_a_gain,
    merges_stops,
    does_not_loop,
    uses_its_successor,
    gives_notice,
)
