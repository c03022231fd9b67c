"""Plays a story on the real rules, and returns the records."""

import traceback
from itertools import cycle
from math import inf

from admission.api.policy import PolicySpec
from admission.api.quota import QuotaSpec
from admission.simulation.agenda import Turn
from admission.simulation.controller import RestlessError
from admission.simulation.pools import Pool
from admission.simulation.scenario import Scenario
from admission.simulation.world import World
from tests.fleet import readers, records
from tests.fleet.recorder import Recorder, policy_record
from tests.fleet.records import DAY, MINUTE, Run
from tests.fleet.troubles import TROUBLES

SLICE_HOSTS = 2
_MOST_REQUESTS = 2000
_CONCERN_ALL = (
    "stock-out",
    "failing-requests",
    "quota-taken",
    "foreign-request",
    "refused-writes",
    "outage",
    "policy-edited",
    "limit-edited",
)
# Odd, so that a look seldom falls on a second in which something else happens.
_LOOK_AFTER_TROUBLE, _LOOK_EVERY = 17 * MINUTE + 7, 4 * DAY - 13


def play(story):
    return _Play(story).run


class _Play:
    def __init__(self, story):
        waits, policy = cycle(story.waits), PolicySpec.read(story.policy)
        tpus = (Pool(f"tpu-{index}", slice_hosts=SLICE_HOSTS) for index in range(story.tpu_pools))
        scenario = Scenario(
            policy=policy,
            quota=QuotaSpec(limit=story.limit),
            waits=lambda _: lambda at, nodes: next(waits),
            fault_rate=0,
            pools=(Pool(max_nodes=story.gpu_pool_nodes), *tpus),
            driver_seconds=story.driver_seconds,
            unready_seconds=story.unready_seconds,
            kueue_nodes=story.kueue_nodes,
            pods_ready_seconds=story.pods_ready_seconds,
        )
        self._world = world = World(scenario, "fleet")
        self.run = Run(policy_record(policy), [(0, story.limit)], story.days * DAY)
        self._recorder = Recorder(world, self.run, scenario.pools)
        self._recorder.on_frame.append(self._frame_taken)
        self._recorder.on_request.append(self._requested)
        self._aimed = []
        for job in story.jobs:
            world.agenda.later(job.at, self._submit, job)
        for trouble in story.troubles:
            world.agenda.later(trouble.at, self._aimed.append if trouble.aim else self._begin, trouble)
        for at in range(self.run.end - 11, 0, -_LOOK_EVERY):
            world.agenda.later(at, self._look, turn=Turn.OBSERVER)
        try:
            world.agenda.run(self.run.end)
        except Exception as error:
            where = traceback.extract_tb(error.__traceback__)[-1]
            self.run.end = world.agenda.seconds
            self.run.crash = f"{error!r} at {'/'.join(where.filename.split('/')[-2:])}:{where.lineno}"

    def _submit(self, job):
        self._recorder.add(job.name, job.spec)
        self._world.submit(job.spec, job.name)

    def _requested(self, request):
        if len(self.run.requests) > _MOST_REQUESTS:
            raise RestlessError(f"Over {_MOST_REQUESTS} requests were made.")
        if request.job in self._recorder.started:
            trains = self._world.jobs[request.job].job.training_since is not None
            self._reached(request.job, "renewal" if trains else "repair")

    def _frame_taken(self, job, before, frame):
        if not (before and self._aimed):
            return
        moments = {
            "delivery": len(frame.nodes) > len(before.nodes),
            "successor": len(frame.nodes) > len(before.nodes) and before.training,
            "reuse": any(each.at == frame.at for each in self.run.jobs[job].takings),
            "notice": frame.notice and not before.notice,
            "stop": before.state == "admitted" and frame.state in ("reserved", "requeued"),
        }
        for moment in (moment for moment, holds in moments.items() if holds):
            self._reached(job, moment)

    def _reached(self, job, moment):
        for trouble in [each for each in self._aimed if (each.job, each.aim) == (job, moment)]:
            self._aimed.remove(trouble)
            self._world.agenda.later(trouble.delay, self._begin, trouble)

    def _begin(self, trouble):
        world, now, everyone = self._world, self._world.agenda.seconds, trouble.kind in _CONCERN_ALL
        job = world.jobs.get(trouble.job)
        if job is None or (job.job.outcome and not everyone):
            return
        if (end := TROUBLES[trouble.kind](world, trouble)) is False:
            return
        until = now if end is None else inf if trouble.seconds is None else now + trouble.seconds
        self.run.troubles.append(
            records.Trouble(trouble.kind, "" if everyone else trouble.job, now, until, trouble.detail)
        )
        if trouble.kind == "limit-edited":
            self.run.limits.append((now, trouble.amount))
        if end and trouble.seconds is not None:
            world.agenda.later(trouble.seconds, end)
        world.agenda.later(_LOOK_AFTER_TROUBLE, self._look, turn=Turn.OBSERVER)

    def _look(self):
        """Ask the readers. Then decide every claim again, which should write nothing."""
        world = self._world
        if not world.controller.runs or any(world.api.refusing.values()):
            return
        for name, reading in readers.readings(world, self._recorder.started):
            self.run.jobs[name].readings.append(reading)
        self._recorder.probed_at = world.agenda.seconds
        world.controller.wake_all()
