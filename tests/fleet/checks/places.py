"""A job keeps its place in Google's queue: a request is not cancelled only to be made again."""

from itertools import pairwise

from tests.fleet.history import EDITS, ENTITLED, EVERY_WRITE, RESERVED, SCALE_DOWN, hours, touches
from tests.fleet.records import HOUR, MINUTE

_SLACK = 15 * MINUTE


def keeps_its_place(history):
    for request in (each for each in history.requests if each.outcome == "Cancelled"):
        at = request.ended
        later = (
            each.created for each in history.requests if each.created >= at and each.nodes >= request.nodes
        )
        again = next(later, None)
        if again is None or again > at + 3 * HOUR or at - request.created < MINUTE:
            continue
        if at + SCALE_DOWN >= history.run.end:
            continue  # Which nodes were released with it shows only once they have gone.
        excused = _had_to_give_way(history, at, again) or _past_a_deadline(history, request)
        if _need_stayed(history, at, again) and not excused:
            text = f"{request.name} was cancelled, and the job asked again {hours(again - at)} later."
            yield history.finding("place-lost", at, text)


def _had_to_give_way(history, at, again):
    if history.had_no_room(at) or history.requeued_too_often(at):
        return True
    if any(each.state not in ENTITLED or each.claim.blocked for each in history.between(at - 1, again)):
        return True
    # A job of several slices displaces others while some slots are free, and takes their turn to gather slices.
    rivals = (history.run.jobs[each.job] for each in history.run.requests if each.created == at)
    if history.job.slice_hosts and any(job is not history.job and _has_trained(job, at) for job in rivals):
        return True
    sliced = (job for job in history.run.jobs.values() if job.slice_hosts)
    slots = max((job.frames[0].need // job.slice_hosts for job in sliced), default=1)
    taken = sum(each.created == at for each in history.run.requests)
    passed = any(
        each.job != history.job.name and at <= each.created <= again for each in history.run.requests
    )
    # The job that was to have the slot may no longer need it once it is free.
    passed |= any(
        before.claim.in_line and not after.claim.in_line and at <= after.at <= again
        for job in history.run.jobs.values()
        if job is not history.job
        for before, after in pairwise(job.frames)
    )
    ended = (
        each for each in history.run.troubles if each.kind in ("job-deleted", "deactivation", "preemption")
    )
    passed |= any(each.job != history.job.name and each.start == at for each in ended)
    if passed and len(history.queued_at(at - 1)) + taken + slots > history.limit_at(at):
        return True
    refusals = history.obstructed(*EVERY_WRITE) + history.troubles("quota-taken", after=8 * HOUR)
    return touches(refusals + history.troubles("bug", *EDITS), at - MINUTE, again)


def _has_trained(job, second):
    return bool(job.slice_hosts) and any(frame.training for frame in job.frames if frame.at < second)


def _need_stayed(history, start, end):
    """Whether no node came, came back, went, changed or was about to end, and the job neither moved nor resumed."""
    frames, lives = history.between(start - 1, end), history.job.nodes.values()
    due = any(node.maintenance and node.pod == "live" for node in frames[-1].nodes)
    came = not due and any(start - 30 * MINUTE <= each.ended <= end for each in history.deliveries)
    lost = any(start - 1 <= life.removed <= end and life.removal != "Unneeded" for life in lives)
    # One slice is as good as another, so a queued one can serve the next set.
    ending = not history.job.slice_hosts and any(
        history.until(node, start) < end + HOUR for node in frames[0].nodes
    )
    states = {
        (node.name, node.ready, node.sickness, node.maintenance) for each in frames for node in each.nodes
    }
    changed = len(states) > len({name for name, *_ in states})
    used = {
        tuple(node.name for node in history.working(each) if node.pod) for each in frames if each.training
    }
    resumed = not frames[0].training and bool(used or history.sets(frames[0]))
    return not (came or lost or ending or changed or resumed or len(used) > 1)


def _past_a_deadline(history, request):
    at, policy = request.ended, history.policy
    whole = request.nodes >= (history.job.slice_hosts or history.at(at).need)
    # A request for missing nodes is of no use once the others have been released, which is judged apart.
    # So is one for a slice that was made, after an earlier hold, for others that the job then never ran on.
    frame = history.at(at)
    seem_well = (node for node in frame.nodes if node.capable and node.sickness in ("", "Silent"))
    sound = (history.job.nodes[node.name] for node in seem_well)
    let_go = [
        life for life in sound if life.removal == "Unneeded" and 0 <= life.removed - at - SCALE_DOWN <= MINUTE
    ]
    early = (life for life in let_go if life.born <= request.created and not history.used(life))
    if not whole and (let_go or not history.working(frame)):
        return True
    if request.nodes < frame.need and any(early) and _a_hold_ran_out(history, request.created):
        return True
    if whole and history.at(at - 1).state in RESERVED:
        return False
    deadline = (policy.max_idle if whole else min(policy.max_idle, policy.hold)) - _SLACK
    waits = history.spans(lambda each: not each.training and (bool(each.nodes) or each.state == "requeued"))
    return any(start + deadline <= at <= end + SCALE_DOWN for start, end in waits)


def _a_hold_ran_out(history, by):
    hold = min(history.policy.hold, history.policy.max_idle)
    return any(
        life.removed - (history.last_trained(life.removed) if history.used(life) else life.born) >= hold
        for life in history.job.nodes.values()
        if life.removed <= by + SCALE_DOWN
    )


CHECKS = (keeps_its_place,)
