"""Every reader tells the truth, and nothing goes wrong in silence."""

from tests.fleet.history import ENTITLED, EVERY_WRITE, touches
from tests.fleet.records import HOUR, MINUTE

# The pods of a deleted node look Ready for a minute.
_LAG = 2 * MINUTE


def _unwritten(history):
    return history.obstructed("CapacityClaim")


def _within(spans, start, end):
    return sum(max(0, min(b, end) - max(a, start)) for a, b in spans)


def says_what_is_wrong(history):
    def silent(frame):
        claim = frame.claim
        due = frame.at > history.started or frame.hindrance in ("unplaceable", "refused", "image")
        says_fine = (claim.phase, claim.reason) == ("Ready", "Provisioned") and not claim.amiss
        return says_fine and due and frame.state == "admitted" and not frame.training

    text = "It does not train, and its claim says that all is well"
    yield from history.lasting(
        "silent-stop", history.spans(silent), lambda: _unwritten(history), 10 * MINUTE, text
    )


def names_refusals(history):
    for trouble in history.run.troubles:
        if trouble.kind != "refused-writes" or trouble.detail in ("Event", "CapacityClaim"):
            continue
        times = sorted({act.at for act in history.acts("refused") if act.detail == trouble.detail})
        # A write that is tried again and again for minutes is one that the job still needs.
        for first, last in zip(times, times[5:], strict=False):
            frames = history.between(first, last)
            if not 5 * MINUTE <= last - first <= HOUR or touches(_unwritten(history), first, last):
                continue
            due = all(
                frame.claim.phase and (frame.state in ENTITLED or frame.claim.phase != "Rejected")
                for frame in frames
            )
            if due and not any("denied the request" in frame.claim.text for frame in frames):
                text = f"Writes of kind {trouble.detail} are refused, and the claim does not say so."
                yield history.finding("silent-refusal", first, text)
                break


def is_blocked_for_a_cause(history):
    for start, end in history.spans(lambda frame: bool(frame.claim.blocked)):
        reason = history.at(start).claim.blocked
        if reason == "NoProgress":
            since = max((b for a, b in history.runs if b <= start and b - a >= HOUR), default=0)
            tries = sum(each.ended <= start for each in history.deliveries)
            unused = start < history.started and any(
                each.ends < start + HOUR for each in history.job.nodes.values()
            )
            founded = unused or (
                max(tries, sum(since <= act.at <= start for act in history.stops)) >= history.policy.attempts
            )
        else:
            causes = (
                history.obstructed(*EVERY_WRITE)
                + history.backing_off()
                + history.troubles("typo", after=history.run.end)
            )
            founded = touches(causes, start - 13 * HOUR, start)
        if not founded and end - start > MINUTE:
            yield history.finding("blocked-without-cause", start, f"The claim says {reason}.")

    def refused(frame):
        return frame.claim.blocked == "WriteRefused"

    text = "The claim names a refusal that is over"
    yield from history.lasting(
        "stale-refusal", history.spans(refused), lambda: history.obstructed(*EVERY_WRITE), 5 * MINUTE, text
    )


def agrees_with_the_pods(history):
    def differs(frame):
        return bool(frame.claim.phase) and frame.state in ENTITLED and frame.claim.trains != frame.training

    text = "The claim and the pods differ on whether it trains"
    yield from history.lasting(
        "claim-untrue", history.spans(differs), lambda: _unwritten(history), _LAG, text
    )
    for reading in history.job.readings:
        if len({frame.training for frame in history.between(reading.at - _LAG, reading.at)}) > 1:
            continue
        for reader, says in reading.say_training.items():
            if says != reading.training:
                yield history.finding(
                    "reader-untrue", reading.at, f"By {reader}, training is {says}. {reading.why[:150]}"
                )
        for reader, says in reading.say_queued.items():
            if says != reading.queued:
                yield history.finding(
                    "reader-untrue",
                    reading.at,
                    f"By {reader}, {says} requests are queued, not {reading.queued}.",
                )


def goodput_is_within_a_point(history):
    if any(act.at <= history.started for act in history.acts("ready")[1:]):
        return  # It may have started and stopped within one second, which the frames do not show.
    for reading in history.job.readings:
        seconds = reading.at - history.started
        if reading.goodput is None or seconds < 6 * HOUR:
            continue
        # Nothing can count the time for which no controller could write.
        blind = _within(_unwritten(history), history.started, reading.at)
        # The time for which its owner has switched a job off is not lost.
        off = _within(history.troubles("deactivation"), history.started, reading.at)
        said, true = reading.say_goodput or 0, reading.goodput * seconds / max(1, seconds - off)
        if abs(said - true) > 0.01 + blind / max(1, seconds - off - blind):
            yield history.finding("goodput-untrue", reading.at, f"It reads {said:.1%}, and is {true:.1%}.")
            return


CHECKS = (
    says_what_is_wrong,
    names_refusals,
    is_blocked_for_a_cause,
    agrees_with_the_pods,
    goodput_is_within_a_point,
)
