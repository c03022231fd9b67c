"""A job keeps its good nodes and its place in Google's queue, and trains soon after it has enough nodes."""

from math import inf

from tests.fleet.history import ENTITLED, ESSENTIAL, EVERY_WRITE, RESERVED, SCALE_DOWN, hours, touches
from tests.fleet.records import HOUR, MINUTE

_EDITS = ("resize", "spares-edited", "typo", "renewal-requested")


def idle_with_enough(history):
    def could_train(frame):
        if frame.training or frame.hindrance or frame.state not in RESERVED or not history.may_restart(frame):
            return False
        return not any(node.sickness for node in frame.nodes) and (0, history.best(frame) - HOUR)

    return history.spans(could_train)


def trains_when_it_can(history):
    def excuses():
        return history.cannot_move() + history.held() + history.paced() + history.starting()

    # An old pod may take ten minutes beyond its grace, and the Job controller backs off for six.
    text = "It has enough good nodes, and does not train"
    yield from history.lasting(
        "stopped-with-enough-nodes", idle_with_enough(history), excuses, 25 * MINUTE, text
    )


def keeps_good_nodes(history):
    for life in history.job.nodes.values():
        if life.removal != "Unneeded":
            continue
        let_go = life.removed - SCALE_DOWN
        frame, frames = history.at(let_go), history.between(life.born, life.removed)
        node = next((each for each in history.working(frame) if each.name == life.name), None)
        if node is None or history.lasts_until(node, frame) < life.removed + 2 * HOUR:
            continue
        if (
            history.job.slice_hosts
            and history.had_no_room(let_go)
            and not any(
                each.pod == "live" and each.name == life.name for frame in frames for each in frame.nodes
            )
        ):
            continue
        if any(each.state not in ENTITLED for each in frames) or not (
            frame.renews or let_go < history.started
        ):
            continue
        made = next(each.created for each in history.deliveries if each.label == life.request)
        if touches(history.refused("Deletion"), made, life.born):
            continue  # It may have come of a request that could not be cancelled.
        # A job that moves at once needs no hold on its successor, unless a second refusal lengthens its grace.
        unheld = history.obstructed("Node")
        moves = history.sets(frame).keys() >= {history.family(node)} and all(each.training for each in frames)
        unseen = history.obstructed(*ESSENTIAL) + history.troubles("bug", "request-deleted", *_EDITS)
        unseen += unheld if not moves or touches(history.obstructed("Pod"), let_go, life.removed) else []
        if touches(unseen, let_go + 1, life.removed) or touches(
            history.troubles("request-deleted", *_EDITS), let_go, let_go
        ):
            continue
        if why := (_was_a_successor if frame.training else _was_needed)(history, life, node, frame):
            yield history.finding("good-node-given-up", let_go, f"{life.name} was let go {why}.")


def _was_needed(history, life, node, frame):
    policy, let_go, family = history.policy, life.removed - SCALE_DOWN, history.family(node)
    others = history.sets(frame, as_seen=True).keys() - {family}
    after = history.at(life.removed)
    if (
        others
        or after.training
        or history.sets(after, as_seen=True)
        or any(each.sickness == "Silent" for each in frame.nodes)
    ):
        return None
    stopped = history.between(max(life.born, history.last_trained(let_go)), let_go)
    if policy.replaces_all and any(
        history.sets(each).get(family, 0) < life.removed + 2 * HOUR for each in stopped
    ):
        return None
    if frame.state == "admitted" and not frame.renews and family not in history.sets(frame):
        return None  # Nothing will replace what it has lost.
    mates = [each for each in history.job.nodes.values() if history.family(each) == family]
    used = [each for each in history.at(history.last_trained(let_go) - 1).nodes if each.pod]
    if any(abs(each.ends - let_go) < 15 * MINUTE for each in (*mates, *used)):
        return None  # The set is ending, and a whole one replaces it.
    requeues = [start for start, _ in history.spans(lambda each: each.state == "requeued") if start <= let_go]
    if requeues and let_go - requeues[-1] <= MINUTE and history.requeued_too_often(requeues[-1]):
        return None
    if frame.hindrance == "stage":
        return "while an earlier stage ran"
    since = max(min(each.born for each in mates), history.last_trained(let_go))
    idle = let_go - (min(since, requeues[-1]) if frame.state == "requeued" else since)
    unbound = any(
        each.state == "admitted" and each.hindrance for each in history.between(let_go - idle, let_go)
    )
    allowance = min(
        policy.hold, policy.max_idle, policy.bind if unbound or frame.state == "admitted" else inf
    )
    return (
        f"after {hours(idle)}, though the job was short of nodes" if idle < allowance - 15 * MINUTE else None
    )


def _was_a_successor(history, life, node, frame):
    let_go, family = life.removed - SCALE_DOWN, history.family(node)
    in_use = {history.family(each) for each in frame.nodes if each.pod}
    newer = all(each.ends < history.lasts_until(node, frame) for each in frame.nodes if each.pod)
    due = min(each.ends for each in frame.nodes if each.pod == "live") - history.job.lead <= life.born
    if (
        family in in_use
        or not (newer and due and frame.renews)
        or touches(history.held(), life.born, life.removed)
    ):
        return None
    if history.sets(frame).get(family, -inf) > history.in_use_until(frame):
        moves = not touches(history.cannot_move(), let_go + 1, life.removed)
        return "with its whole set, which the job was waiting for" if moves else None
    born = min(each.born for each in history.job.nodes.values() if history.family(each) == family)
    early = let_go - born < history.policy.hold - 15 * MINUTE and not history.policy.replaces_all
    return (
        f"after {hours(let_go - born)}, while the rest of its set was awaited"
        if early and not history.sets(history.at(life.removed)).keys() - in_use
        else None
    )


def keeps_its_place(history):
    """A request is not cancelled only to be made again."""
    for request in (each for each in history.requests if each.outcome == "Cancelled"):
        at = request.ended
        again = next(
            (each for each in history.requests if each.created >= at and each.nodes >= request.nodes), None
        )
        if again is None or again.created > at + 3 * HOUR or at - request.created < MINUTE:
            continue
        if history.had_no_room(at) or history.requeued_too_often(at):
            continue
        frames = history.between(at - 1, again.created)
        if any(each.state not in ENTITLED or each.claim.blocked for each in frames):
            continue
        if (
            len(
                {
                    tuple(node.name for node in history.working(each) if node.pod)
                    for each in frames
                    if each.training
                }
            )
            > 1
        ):
            continue
        if not _need_stayed(history, frames, at, again.created):
            continue
        # A job of several slices displaces others while some slots are free.
        slots = max(
            job.frames[0].need // job.slice_hosts if job.slice_hosts else 1
            for job in history.run.jobs.values()
        )
        full = len(history.queued_at(at - 1)) + slots > history.limit_at(at)
        excuses = (
            history.obstructed(*EVERY_WRITE)
            + history.troubles("quota-taken", after=8 * HOUR)
            + history.troubles(*_EDITS)
        )
        if not (full or touches(excuses, at - MINUTE, again.created) or _past_a_deadline(history, request)):
            text = f"{request.name} was cancelled, and the job asked again {hours(again.created - at)} later."
            yield history.finding("place-lost", at, text)


def _need_stayed(history, frames, start, end):
    """No node came, came back, went or had its maintenance changed, and none was about to end."""
    if any(start - SCALE_DOWN <= each.ended <= end for each in history.deliveries):
        return False
    states = {
        (node.name, node.ready, node.sickness, node.maintenance) for frame in frames for node in frame.nodes
    }
    lives = history.job.nodes.values()
    lost = any(start - 1 <= life.removed <= end and life.removal != "Unneeded" for life in lives)
    ending = any(history.until(node, start) < end + HOUR for node in frames[0].nodes)
    return len(states) == len({state[0] for state in states}) and not (lost or ending)


def _past_a_deadline(history, request):
    at = request.ended
    waits = history.spans(
        lambda frame: not frame.training and (bool(frame.nodes) or frame.state == "requeued")
    )
    # A request for missing nodes is of no use once the others have been released.
    whole = request.nodes >= (history.job.slice_hosts or history.at(at).need)
    deadline = history.policy.max_idle if whole else min(history.policy.max_idle, history.policy.hold)
    if not whole and any(
        life.removal == "Unneeded"
        and life.removed == at + SCALE_DOWN
        and at - life.born >= deadline - 15 * MINUTE
        for life in history.job.nodes.values()
    ):
        return True
    kept = whole and history.at(at - 1).state in RESERVED
    return not kept and any(start + deadline - 15 * MINUTE <= at <= end + SCALE_DOWN for start, end in waits)


CHECKS = (trains_when_it_can, keeps_good_nodes, keeps_its_place)
