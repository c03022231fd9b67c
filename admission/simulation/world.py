"""One run: jobs under flexkeeper, with Kueue, Kubernetes and GKE around them."""

from collections.abc import Callable, Iterator

from admission.api.claim import CapacityClaim
from admission.api.core import Node
from admission.api.phases import Phase
from admission.simulation.agenda import DAY, Agenda
from admission.simulation.api_server import ApiServer
from admission.simulation.cluster import SimulatedCluster
from admission.simulation.controller import Controller
from admission.simulation.gke import Gke
from admission.simulation.job import BatchJob
from admission.simulation.jobset import JobSet
from admission.simulation.kueue import Kueue
from admission.simulation.machines import Machines
from admission.simulation.scenario import Fault, JobSpec, Kind, Scenario
from admission.simulation.timeline import Renewal, Timeline


class World:
    def __init__(self, scenario: Scenario, seed: str, agenda: Agenda | None = None) -> None:
        """Several worlds that are given one agenda share a clock, and nothing else."""
        self._scenario, self._seed = scenario, seed
        self._timelines: dict[str, Timeline] = {}
        self.agenda, self.cluster = agenda, cluster = agenda or Agenda(), SimulatedCluster()
        self.machines = Machines(agenda, cluster, scenario, self._timelines, seed)
        self.gke = Gke(agenda, cluster, scenario, self.machines, self._timelines, seed)
        self.kueue = Kueue(agenda, cluster, scenario)
        self.jobs = self.kueue.jobs
        self.api = ApiServer(cluster, self.kueue, self.gke, self.machines)
        self.controller = Controller(agenda, cluster, scenario, self.kueue, self.api)
        cluster.on_node.append(self._node_changed)
        cluster.on_claim.append(self._claim_changed)
        self.machines.on_sickness.append(lambda job, _: self.jobs[job].job.node_sickened())

    def submit(self, spec: JobSpec, name: str = "") -> Timeline:
        number, agenda = len(self.jobs), self.agenda
        name = name or f"job-{number}"
        timeline = self._timelines[name] = Timeline(spec, agenda.seconds)
        kind = JobSet if spec.kind is Kind.JOBSET else BatchJob
        self.kueue.submit(kind(agenda, self.cluster, self.machines, name, timeline))
        self._await_fault(name, self._scenario.faults(spec.nodes, f"{self._seed}/{number}"))
        return timeline

    def follow(self, timeline: Timeline, on_day: Callable[[], object] = lambda: None) -> Timeline:
        """Run for the scenario's days from when this job starts, and close."""
        agenda, scenario = self.agenda, self._scenario
        agenda.run(agenda.seconds + scenario.seconds, done=lambda: timeline.started is not None)
        for _ in range(scenario.days):
            if timeline.started is not None:
                agenda.run(agenda.seconds + DAY)
            on_day()
        self.close()
        return timeline

    def close(self) -> None:
        self.machines.close()
        for name, timeline in self._timelines.items():
            timeline.failed = self.jobs[name].job.outcome == "Failed"
            timeline.close(self.agenda.seconds)

    def _node_changed(self, job: str, old: Node | None, new: Node | None) -> None:
        if job in self.jobs:
            self.jobs[job].job.pods.node_changed(old, new)

    def _claim_changed(self, job: str, old: CapacityClaim | None, new: CapacityClaim | None) -> None:
        if new is None:
            return
        timeline, status = self._timelines[job], new.status
        if status.phase is Phase.REJECTED:
            timeline.rejection = status.message
        if old and status.renewals > old.status.renewals:
            late = not (status.capacity and status.capacity.assembled)
            timeline.renewals.append(Renewal(self.agenda.seconds, late))

    def _await_fault(self, name: str, faults: Iterator[Fault]) -> None:
        def strike(fault: Fault) -> None:
            if node := self.jobs[name].job.pods.node_of(fault.node):
                self.machines.fail(node, fault.sickness)
            self._await_fault(name, faults)

        if fault := next(faults, None):
            self.agenda.later(fault.gap, strike, fault)


def with_flexkeeper(
    job: JobSpec, scenario: Scenario, seed: str, on_day: Callable[[], object] = lambda: None
) -> Timeline:
    world = World(scenario, seed)
    return world.follow(world.submit(job), on_day)
