"""A Job or a bare pod, and the training that it runs: starts, crashes, retries and its end."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from admission.api import names
from admission.api.core import Job, Steering
from admission.api.workload import PodSetUpdate
from admission.simulation.agenda import HOUR, Agenda
from admission.simulation.cluster import SimulatedCluster
from admission.simulation.machines import Machines
from admission.simulation.pods import Pods, Template
from admission.simulation.scenario import Kind
from admission.simulation.timeline import Timeline
from admission.simulation.workloads import pool_for

PEER_SECONDS = 5
SICK_RUN_SECONDS = 60
_BACKOFF_SECONDS, _LONGEST_BACKOFF_SECONDS = 10, 360
# A crash loop can last for weeks. After so many crashes in a row on the same nodes, ever fewer are played: the
# pods wait on their nodes in between, and the crashes that are left out only use up retries.
_CRASHES_PLAYED = 8
_LONGEST_REST_SECONDS = 12 * HOUR
_LOOP_SECONDS = 600


class Bug(NamedTuple):
    seconds: int
    """The job crashes this long after each start."""
    rank: int | None = None
    """The pod that fails first. With none, all fail at once."""


class BatchJob:
    def __init__(
        self, agenda: Agenda, cluster: SimulatedCluster, machines: Machines, name: str, timeline: Timeline
    ) -> None:
        self._agenda, self._cluster, self._machines, self._timeline = agenda, cluster, machines, timeline
        self.name, self.spec = name, timeline.job
        annotations = {names.RENEW_ANNOTATION: str(self.spec.renew).lower()}
        if self.spec.spare_nodes:
            annotations[names.SPARE_NODES_ANNOTATION] = str(self.spec.spare_nodes)
        self.view = Job(name, annotations | dict(self.spec.annotations), suspended=True)
        self.pods = Pods(agenda, cluster, name, self.spec, self)
        self.bug: Bug | None = None
        self.training_since: int | None = None
        self.trained_seconds = self.failures = 0
        self.outcome: str | None = None
        self.on_readiness: Callable[[], None] = lambda: None
        self.on_end: Callable[[], None] = lambda: None
        self._runs = self._streak = self._resting_since = 0

    def edit(self, view: Job) -> None:
        if view.suspended and self.pods.rest_until > self._agenda.seconds:
            self._agenda.later(0, self._count_unplayed, self.pods.rest_until)  # It crashes no more.
        if view != self.view:
            self.view = view
            self._cluster.changed(self.name)

    def resume(self, update: PodSetUpdate | None) -> None:
        """With no update it runs on ordinary nodes, which are not simulated."""
        self.edit(replace(self.view, suspended=False))
        self._streak = 0
        if update:
            owner = "" if self.spec.kind is Kind.POD else self.name
            label = update.labels[names.WORKLOAD_UID_LABEL]
            self.pods.start([Template(owner, label, self._steering(update), self.spec.nodes)])

    def suspend(self) -> None:
        if not self.view.suspended:
            self.edit(replace(self.view, suspended=True))
            self.pods.stop()
        if self.spec.kind is Kind.POD:
            self.end("Deleted")  # Kueue stops a pod by deleting it.

    def end(self, outcome: str) -> None:
        if self.outcome is None:
            self.outcome = outcome
            self.pods.stop(finished=outcome == "Succeeded")
            self.on_end()

    def set_bug(self, bug: Bug | None) -> None:
        self.bug, self._streak, self.pods.rest_until = bug, 0, 0
        self.pods.sync()
        if bug and self.training_since is not None:
            self._crash(self._runs)

    def node_sickened(self) -> None:
        self._crash(self._runs)

    def all_ready(self) -> None:
        if self.training_since is not None:
            return
        agenda = self._agenda
        self.training_since = agenda.seconds
        self._timeline.run(agenda.seconds)
        if self._on_sick_node() or self.bug:
            agenda.later(self.bug.seconds if self.bug else SICK_RUN_SECONDS, self._crash, self._runs)
        if self.spec.run_seconds:
            agenda.later(self.spec.run_seconds - self.trained_seconds, self._finish, self._runs)
        self.on_readiness()

    def halted(self, *, saved: bool) -> None:
        if self.training_since is None:
            return
        seconds, self.training_since = self._agenda.seconds - self.training_since, None
        self.trained_seconds += seconds
        self._runs += 1
        if seconds > _LOOP_SECONDS:
            self._streak = 0
        self._timeline.halt(self._agenda.seconds, saved=saved)
        self.on_readiness()

    def node_lost(self) -> None:
        if self.spec.peers_fail:
            self._agenda.later(PEER_SECONDS, self._fail, [pod.name for pod in self.pods.live], 1)

    def disrupted(self) -> None:
        self._use_retries(0 if self.spec.failure_policy else 1)

    def pods_changed(self) -> None:
        """A Job's status shows nothing that the rules read."""

    def _steering(self, update: PodSetUpdate) -> Steering:
        return Steering(dict(update.annotations), pool_for(self.spec).selector | update.node_selector)

    def _on_sick_node(self) -> list[str]:
        sick = self._machines.sick
        return [pod.name for pod in self.pods.live if pod.node in sick] if sick else []

    def _crash(self, run: int) -> None:
        if run != self._runs or self.training_since is None:
            return
        everyone, first, code = [pod.name for pod in self.pods.live], self._on_sick_node(), 134
        if not first and self.bug:
            first, code = everyone if self.bug.rank is None else [everyone[self.bug.rank % self.pods.due]], 1
        if first:
            self._fail(first, code)
            self._agenda.later(PEER_SECONDS, self._fail, everyone, 1)
            self._streak += 1
            if self._streak >= _CRASHES_PLAYED:
                self._agenda.later(PEER_SECONDS, self._rest)

    def _fail(self, pods: list[str], code: int) -> None:
        if failed := sum(self.pods.fail(name, code) for name in pods):
            self._pods_failed(failed)

    def _pods_failed(self, pods: int) -> None:
        self._use_retries(pods)
        self.pods.create_at = self._agenda.seconds + self._backoff_seconds()

    def _backoff_seconds(self) -> int:
        return min(_BACKOFF_SECONDS << min(max(0, self.failures - 1), 10), _LONGEST_BACKOFF_SECONDS)

    def _retries_per_crash(self) -> int:
        return self.spec.nodes

    def _rest(self) -> None:
        if self.view.suspended:
            return
        self._resting_since = self._agenda.seconds
        seconds = min(_LOOP_SECONDS * 3 ** max(0, self._streak - _CRASHES_PLAYED), _LONGEST_REST_SECONDS)
        self.pods.rest_until = self._agenda.seconds + seconds
        self._agenda.later(seconds, self._count_unplayed, self.pods.rest_until)

    def _count_unplayed(self, rested_until: int) -> None:
        if self.pods.rest_until == rested_until:
            seconds, self.pods.rest_until = self._agenda.seconds - self._resting_since, 0
            crashes = seconds // (SICK_RUN_SECONDS + self._backoff_seconds())
            self._use_retries(crashes * self._retries_per_crash())

    def _use_retries(self, failures: int) -> None:
        self.failures += failures
        if self.spec.kind is Kind.POD or (
            self.spec.retries is not None and self.failures > self.spec.retries
        ):
            self.end("Failed")

    def _finish(self, run: int) -> None:
        if run == self._runs:
            self.end("Succeeded")
