"""A JobSet: its child Jobs, a first stage, and restarts of the whole."""

from dataclasses import replace
from math import inf
from typing import Any

from admission.api import names
from admission.api.core import ChildJob, Steering
from admission.api.workload import PodSetUpdate
from admission.simulation.agenda import Agenda
from admission.simulation.cluster import SimulatedCluster
from admission.simulation.job import PEER_SECONDS, BatchJob
from admission.simulation.machines import Machines
from admission.simulation.pods import Template
from admission.simulation.timeline import Timeline
from admission.simulation.workloads import STAGE, WORKERS, pool_for


class JobSet(BatchJob):
    def __init__(
        self, agenda: Agenda, cluster: SimulatedCluster, machines: Machines, name: str, timeline: Timeline
    ) -> None:
        super().__init__(agenda, cluster, machines, name, timeline)
        self._own = self._wanted = Steering({}, pool_for(self.spec).selector)
        self._label = ""
        self._children = cluster.children[name]
        self._workers = [f"{name}-{WORKERS}-{index}" for index in range(self.spec.slices or 1)]
        self._stage = f"{name}-{STAGE}-0"
        self._made = self._stages = 0
        self.restarting = self.staging = False
        roles = {WORKERS: self._own} | ({STAGE: Steering()} if self.spec.stage_seconds else {})
        topology = {WORKERS: names.POOL_LABEL if self.spec.slices else ""}
        self.view = replace(self.view, roles=roles, exclusive_topology=topology, suspended_at=agenda.now)
        self._make_children()

    def resume(self, update: PodSetUpdate | None) -> None:
        self._wanted = self._steering(update) if update else self._own
        self._label = update.labels[names.WORKLOAD_UID_LABEL] if update else ""
        self._streak = 0
        roles = self.view.roles | {WORKERS: self._wanted}
        self.edit(replace(self.view, suspended=False, suspended_at=None, roles=roles))
        for child in list(self._children.values()):
            # The template is merged in, so whatever it lacks stays as an earlier admission left it.
            has, wanted = child.steering, roles[child.role]
            merged = Steering(has.annotations | wanted.annotations, has.node_selector | wanted.node_selector)
            self._edit_live(child, steering=merged, suspended=False, suspension_reported=False, started=True)
        self._run()

    def suspend(self) -> None:
        if self.view.suspended:
            return
        self._wanted = self._own
        roles = self.view.roles | {WORKERS: self._own}
        self.edit(replace(self.view, suspended=True, suspended_at=self._agenda.now, roles=roles))
        self._stop()
        for child in list(self._children.values()):
            self._edit_live(child, suspended=True, suspension_reported=True, running=False)

    def clean(self, name: str, annotations: tuple[str, ...], node_selector: tuple[str, ...]) -> None:
        has = self._children[name].steering
        kept = Steering(
            {key: value for key, value in has.annotations.items() if key not in annotations},
            {key: value for key, value in has.node_selector.items() if key not in node_selector},
        )
        self._edit_live(self._children[name], steering=kept, started=False)

    def restart(self) -> None:
        """Delete the child Jobs. Each goes, and is made anew, only once its pods have gone."""
        self.restarting = True
        self._stop()
        self.pods.remove_failed()
        for child in list(self._children.values()):
            self._edit_live(child, ended=True, running=False)

    def disrupted(self) -> None:
        super().disrupted()
        if self.spec.restarts_together and not self.outcome:
            self.restart()

    def pods_changed(self) -> None:
        if self.restarting and not (self.pods.leaving or self.outcome):
            self.restarting, rest = False, self.pods.rest_until
            self._make_children()
            self._run()
            self.pods.rest_until = rest
        running = {pod.owner_uid for pod in self.pods.live if pod.ready_since}
        for child in [self._children[name] for name in self._workers if name in self._children]:
            if child.running != (child.uid in running):
                self._edit_live(child, running=not child.running)

    def _pods_failed(self, pods: int) -> None:
        if not self.spec.restarts_together:
            super()._pods_failed(pods)
        elif self.pods.create_at != inf:
            self.pods.create_at = inf
            self._use_retries(1)
            self._agenda.later(PEER_SECONDS + 1, self._restart_after_failure, self._made)

    def _restart_after_failure(self, made: int) -> None:
        if made == self._made and not (self.outcome or self.restarting):
            self.restart()

    def _backoff_seconds(self) -> int:
        return PEER_SECONDS if self.spec.restarts_together else super()._backoff_seconds()

    def _retries_per_crash(self) -> int:
        return 1 if self.spec.restarts_together else self.spec.nodes

    def _make_children(self) -> None:
        self._children.clear()
        self._made += 1
        if self.spec.stage_seconds:
            self._make(self._stage, STAGE, Steering())
        else:
            self._make_workers()

    def _make_workers(self) -> None:
        for name in self._workers:
            self._make(name, WORKERS, self._wanted)

    def _make(self, name: str, role: str, steering: Steering) -> None:
        uid, suspended = f"{name}/{self._made}", self.view.suspended
        child = ChildJob(name, self.name, role, steering, uid, suspended=suspended, started=not suspended)
        self._cluster.put_child(self.name, replace(child, suspension_reported=suspended))

    def _run(self) -> None:
        if self.view.suspended or self.restarting or not self._label:
            return
        if (stage := self._children.get(self._stage)) and not stage.complete:
            self.staging = True
            self._edit_live(stage, running=True)
            self._agenda.later(self.spec.stage_seconds, self._complete_stage, self._stages)
            return
        workers, pods = (
            [self._children[name] for name in self._workers],
            self.spec.nodes // len(self._workers),
        )
        self.pods.start([Template(child.uid, self._label, child.steering, pods) for child in workers])

    def _complete_stage(self, stages: int) -> None:
        if stages == self._stages and not self.outcome:
            self.staging, rest = False, self.pods.rest_until
            self._edit_live(self._children[self._stage], running=False, ended=True, complete=True)
            self._make_workers()
            self._run()
            self.pods.rest_until = rest

    def _stop(self) -> None:
        self._stages += 1
        self.staging = False
        self.pods.stop()

    def _edit_live(self, child: ChildJob, **fields: Any) -> None:
        if not child.ended:
            self._cluster.put_child(self.name, replace(child, **fields))
