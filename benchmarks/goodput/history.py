"""What a history of waits is good for. The cluster makes a request every six hours."""

from datetime import timedelta
from math import ceil

from admission.api import names
from admission.forecast.history import MAX_AGE, History, Wait
from admission.simulation.agenda import DAY, EPOCH, HOUR
from admission.simulation.scenario import JobSpec, Scenario
from admission.simulation.world import World
from benchmarks.goodput.one_job import figures
from benchmarks.goodput.traces import TRACES

_EVERY = 6 * HOUR
_HISTORY = MAX_AGE.days * DAY
_NODES = 2


def _requests(waits, until):
    return [(at, ceil(waits(at, _NODES))) for at in range(0, until, _EVERY)]


def _learned(requests, now):
    """Twice the longest wait of 28 days, from 12 to 84 hours. A wait that goes on counts by its age."""
    longest = max(min(seconds, now - at) for at, seconds in requests if now - _HISTORY <= at <= now)
    return min(max(2 * longest, 12 * HOUR), 84 * HOUR)


def _with_lead(rule, scenario, seed):
    world = World(scenario, seed)
    requests = _requests(scenario.waits(seed), _HISTORY + 2 * scenario.seconds)
    world.agenda.run(_HISTORY)
    timeline = world.submit(JobSpec(_NODES))
    (job,) = world.jobs.values()

    def set_lead():
        job.annotate(names.LEAD_TIME_ANNOTATION, str(rule(requests, world.agenda.seconds)))
        world.agenda.later(HOUR, set_lead)

    set_lead()
    return world.follow(timeline)


def leads(runs=20):
    rules = {f"{hours} h": lambda *_, hours=hours: hours * HOUR for hours in (48, 72)}
    for name in ("generator", "calm", "stock-outs"):
        scenario = Scenario(waits=TRACES[name], fault_rate=0)
        for label, rule in (rules | {"learned": _learned}).items():
            yield (
                f"{name}, lead {label}",
                figures([_with_lead(rule, scenario, f"0/{run}") for run in range(runs)]),
            )


def _estimate(requests, now):
    """What `explain` would have said, from what was known then."""
    history = History(
        Wait(
            id=str(at),
            accelerator="gpu",
            pods=_NODES,
            since=EPOCH + timedelta(seconds=at),
            seconds=seconds if at + seconds <= now else None,
            finished=at + seconds <= now,
        )
        for at, seconds in requests
        if now - _HISTORY <= at < now
    )
    return next(iter(history.estimates(EPOCH + timedelta(seconds=now)).values()), None)


def bound(runs=20):
    for name in ("calm", "batch queue", "stock-outs", "heavy tail"):
        model, asked = TRACES[name], []
        for run in range(runs):
            requests = _requests(model(f"0/{run}"), Scenario().seconds)
            asked += [(estimate, wait) for at, wait in requests if (estimate := _estimate(requests, at))]
        held = [wait <= e.upper_bound_seconds for e, wait in asked if e.upper_bound_seconds is not None]
        given, kept = len(held) / len(asked), sum(held) / len(held)
        yield name, f"a bound for {given:.1%} of {len(asked)} requests, which held for {kept:.1%}"
