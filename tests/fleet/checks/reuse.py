"""Nodes pass only within a namespace, to one job, when they are fit for it. No job outruns its limit on them."""

from tests.fleet.history import ENTITLED, ESSENTIAL, EVERY_WRITE, hours, touches
from tests.fleet.records import MINUTE


def takes_only_what_it_may(history):
    job, jobs = history.job, history.run.jobs
    for each in job.takings:
        earlier, node = jobs[each.earlier], each.node
        lasts = history.until(node, each.at) - each.at
        for kind, holds, text in (
            ("reuse-not-allowed", not history.policy.reuses, "the policy says Never"),
            ("crossed-namespaces", earlier.namespace != job.namespace, f"it is in {earlier.namespace}"),
            ("given-twice", each.still_listed, "that job's claim lists it too"),
            (
                "taken-from-its-job",
                each.earlier != job.name and each.earlier_runs,
                "that job is admitted on it",
            ),
            ("taken-occupied", node.pod, "a pod is on it"),
            (
                "taken-unhealthy",
                not (node.ready and node.capable) or node.sickness == "Xid",
                "it does not work",
            ),
            ("taken-too-short", lasts < each.needs, f"it lasts {hours(lasts)} of {hours(each.needs)}"),
        ):
            if holds:
                yield history.finding(
                    kind, each.at, f"It took {node.name} from {earlier.name}, though {text}."
                )
    for act in history.acts("trespass"):
        yield history.finding("on-anothers-node", act.at, f"Its pod was bound to {act.detail}.")


def stops_at_its_limit(history):
    """A node's end, in the records, is no later than its job's run duration allows."""

    def overrun(frame):
        ends = [node.ends for node in frame.nodes if node.pod == "live"]
        return frame.training and frame.state in ENTITLED and bool(ends) and (min(ends), history.run.end)

    text = "It trains beyond its own run duration"
    spans = history.spans(overrun)
    yield from history.lasting("limit-outrun", spans, lambda: history.obstructed(*ESSENTIAL), MINUTE, text)


def starts_soon_on_what_it_took(history):
    for at in sorted({each.at for each in history.job.takings}):
        frames = history.between(at, at + MINUTE)
        undisturbed = not touches(history.obstructed(*EVERY_WRITE) + history.held(), at, at + MINUTE)
        whole = all(history.sets(frame) for frame in frames)
        if undisturbed and whole and all(frame.state == "reserved" for frame in frames):
            yield history.finding("taken-in-vain", at, "It took nodes, and was not admitted on them.")


CHECKS = (takes_only_what_it_may, stops_at_its_limit, starts_soon_on_what_it_took)
