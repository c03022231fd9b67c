"""A job keeps its good nodes, and trains soon after it has enough of them."""

from collections import Counter
from math import inf

from tests.fleet.history import EDITS, ENTITLED, ESSENTIAL, RESERVED, SCALE_DOWN, hours, touches
from tests.fleet.records import HOUR, MINUTE

# A node is worth keeping if it has this long to go.
_WORTH_KEEPING = 2 * HOUR
_SLACK = 15 * MINUTE


def idle_with_enough(history):
    def could_train(frame):
        if frame.training or frame.hindrance or frame.state not in RESERVED or not history.may_restart(frame):
            return False
        return not any(node.sickness for node in frame.nodes) and (0, history.best(frame) - HOUR)

    return history.spans(could_train)


def trains_when_it_can(history):
    def excuses():
        # Nodes that were given up at their deadline stay for as long as their hold cannot be taken off.
        released = [start for start, _ in history.spans(lambda frame: frame.claim.phase == "Released")]
        stuck = [(at, end) for start, end in history.refused("Node") for at in released if start <= at <= end]
        return history.cannot_move() + history.held() + history.paced() + stuck

    # An old pod may take ten minutes beyond its grace, and the Job controller backs off for six.
    idle, text = idle_with_enough(history), "It has enough good nodes, and does not train"
    yield from history.lasting("stopped-with-enough-nodes", idle, excuses, 25 * MINUTE, text)


def keeps_good_nodes(history):
    for life in (each for each in history.job.nodes.values() if each.removal == "Unneeded"):
        let_go = life.removed - SCALE_DOWN
        frame = history.at(let_go)
        node = next((each for each in history.working(frame) if each.name == life.name), None)
        if node is None or history.lasts_until(node, frame) < life.removed + _WORTH_KEEPING:
            continue
        if _is_owed(history, life, let_go) and _could_be_kept(history, life, let_go):
            judge = _was_a_successor if frame.training else _was_needed
            if why := judge(history, life, node, let_go):
                yield history.finding("good-node-given-up", let_go, f"{life.name} was let go {why}.")


def _is_owed(history, life, let_go):
    frames = history.between(life.born, life.removed)
    used = history.used(life)
    if history.job.slice_hosts and history.had_no_room(let_go) and not used:
        return False
    if history.job.slice_hosts and not used and _is_braked_past_its_hold(history, life, let_go):
        return False
    if used and _has_moved_on(history, life, let_go):
        return False
    if touches(history.troubles("request-deleted", *EDITS), let_go, life.removed):
        return False
    restarts = history.at(let_go).renews or let_go < history.started
    return restarts and all(frame.state in ENTITLED for frame in frames)


def _is_braked_past_its_hold(history, life, let_go):
    """Whether the rest of its set cannot even be asked for in time."""
    deadline = min(each.born for each in history.mates(life)) + min(
        history.policy.hold, history.policy.max_idle
    )
    asked = any(let_go <= each.created < min(deadline, life.ends) for each in history.requests)
    frame = history.at(let_go)
    whole = history.sets(frame).get(history.family(life), -inf) > max(let_go, history.in_use_until(frame))
    told = any(act.at == let_go and act.detail.startswith("NoProgress") for act in history.acts("event"))
    return (told or history.at(let_go).claim.blocked == "NoProgress") and not (asked or whole)


def _has_moved_on(history, life, let_go):
    """Whether the job last trained on another set. A pod that will not stop keeps an old node for longer."""
    trained = history.at(history.last_trained(let_go) - 1)
    in_use = {history.family(node) for node in trained.nodes if node.pod == "live"}
    newer = any(history.job.nodes[node.name].born > life.born for node in trained.nodes if node.pod == "live")
    return newer and history.family(life) not in in_use


def _could_be_kept(history, life, let_go):
    made = next(each.created for each in history.deliveries if each.label == life.request)
    if touches(history.refused("Deletion"), made, life.born):
        return False  # It may have come of a request that could not be cancelled.
    overdue = not history.used(life) and let_go - life.born >= history.policy.hold
    if overdue and touches(history.refused("Node"), let_go - 1, let_go):
        return False  # Its hold had run out, and could not be taken off until now.
    obstacles = history.obstructed(*ESSENTIAL) + history.troubles("bug")
    if history.at(let_go).held:
        obstacles += history.troubles("bug", after=HOUR)  # A Hold puts off leaving the node that was blamed.
    # A job that moves at once needs no hold on its successor, unless a second refusal lengthens its grace.
    whole = history.family(life) in history.sets(history.at(let_go))
    trains = all(frame.training for frame in history.between(life.born, life.removed))
    if not (whole and trains) or touches(history.obstructed("Pod"), let_go, life.removed):
        obstacles += history.obstructed("Node")
    return not touches(obstacles, let_go + 1, life.removed)


def _was_needed(history, life, node, let_go):
    frame, after, family = history.at(let_go), history.at(life.removed), history.family(node)
    others = history.sets(frame, as_seen=True).keys() - {family}
    if others or after.training or history.sets(after, as_seen=True):
        return None
    had, has = (Counter(map(history.family, history.working(each))) for each in (frame, after))
    if any(count >= had[family] for other, count in has.items() if other != family):
        return None  # Of two sets that are both short of nodes, it has kept the larger.
    if any(each.sickness == "Silent" for each in frame.nodes) or _is_replaced_whole(history, life, let_go):
        return None
    if frame.state == "admitted" and not frame.renews and family not in history.sets(frame):
        return None  # Nothing will replace what it has lost.
    requeues = [start for start in history.requeues if start <= let_go]
    given_up = requeues and life.born < requeues[-1] and history.requeued_too_often(requeues[-1])
    if given_up and not any(each.state == "admitted" for each in history.between(requeues[-1], let_go)):
        return None
    if frame.hindrance == "stage" and frame.state == "admitted":
        return "while an earlier stage ran"
    since = max(min(each.born for each in history.mates(life)), history.last_trained(let_go))
    if history.started < let_go and (frame.state == "requeued" or _completes_a_set(history, life)):
        since = history.last_trained(let_go)  # The deadline counts from the job's stop.
    since = min(since, requeues[-1]) if frame.state == "requeued" else since
    hindered = any(each.state == "admitted" and each.hindrance for each in history.between(since, let_go))
    policy, unbound = history.policy, hindered or frame.state == "admitted"
    if let_go - since < min(policy.hold, policy.max_idle, policy.bind if unbound else inf) - _SLACK:
        return f"after {hours(let_go - since)}, though the job was short of nodes"
    return None


def _completes_a_set(history, life):
    request = next(each for each in history.deliveries if each.label == life.request)
    return history.job.dispatched and request.nodes < history.at(request.created).need


def _is_replaced_whole(history, life, let_go):
    """Whether its set is ending, or is short of a node under a policy that replaces all."""
    trained, family = history.last_trained(let_go), history.family(life)
    used = [node for node in history.at(trained - 1).nodes if node.pod]
    if any(
        abs(each.ends - at) < _SLACK for each in (*history.mates(life), *used) for at in (let_go, trained)
    ):
        return True
    lasts = (
        history.sets(frame).get(family, 0) for frame in history.between(max(life.born, trained - 1), let_go)
    )
    return history.policy.replaces_all and min(lasts) < life.removed + _WORTH_KEEPING


def _was_a_successor(history, life, node, let_go):
    frame, family, policy = history.at(let_go), history.family(node), history.policy
    used = [each for each in frame.nodes if each.pod]
    in_use = set(map(history.family, used))
    newer = all(each.ends < history.lasts_until(node, frame) for each in used)
    due = min(each.ends for each in used if each.pod == "live") - history.job.lead <= life.born
    if family in in_use or not (newer and due and frame.renews):
        return None
    if touches(history.held(), life.born, life.removed):
        return None
    if history.sets(frame).get(family, -inf) > history.in_use_until(frame):
        moves = not touches(history.cannot_move(), let_go + 1, life.removed)
        return "with its whole set, which the job was waiting for" if moves else None
    idle = let_go - min(each.born for each in history.mates(life))
    has_another = history.sets(history.at(life.removed)).keys() - in_use
    if idle < policy.hold - _SLACK and not (policy.replaces_all or has_another):
        return f"after {hours(idle)}, while the rest of its set was awaited"
    return None


CHECKS = (trains_when_it_can, keeps_good_nodes)
