"""One run: jobs under flexkeeper, with Kueue, Kubernetes and GKE around them."""

from collections.abc import Callable, Iterator

from admission.simulation.agenda import DAY, Agenda
from admission.simulation.cluster import SimulatedCluster
from admission.simulation.controller import Controller
from admission.simulation.gke import Gke
from admission.simulation.kueue import QueuedJob
from admission.simulation.pods import Pods
from admission.simulation.scenario import JobSpec, Scenario
from admission.simulation.timeline import Timeline


class World:
    def __init__(self, scenario: Scenario, seed: str) -> None:
        self._scenario, self._seed = scenario, seed
        self._timelines: dict[str, Timeline] = {}
        self.jobs: dict[str, QueuedJob] = {}
        self._pods: dict[str, Pods] = {}
        self.agenda, self.cluster = Agenda(), SimulatedCluster()
        self.gke = Gke(self.agenda, self.cluster, scenario, self._timelines, seed)
        Controller(self.agenda, self.cluster, scenario, self.gke, self.jobs, self._timelines)
        self.cluster.on_node.append(lambda namespace, old, new: self._pods[namespace].node_changed(old, new))

    def submit(self, spec: JobSpec) -> Timeline:
        number, agenda = len(self.jobs), self.agenda
        name = f"job-{number}"
        timeline = self._timelines[name] = Timeline(spec, agenda.seconds)
        pods = self._pods[name] = Pods(agenda, self.cluster, name, timeline)
        self.jobs[name] = QueuedJob(agenda, self.cluster, name, spec, pods)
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
        self.gke.close()
        for timeline in self._timelines.values():
            timeline.close(self.agenda.seconds)

    def _await_fault(self, name: str, faults: Iterator[tuple[float, int]]) -> None:
        def strike(rank: int) -> None:
            if node := self._pods[name].node_of(rank):
                self.gke.fail(node)
            self._await_fault(name, faults)

        if fault := next(faults, None):
            self.agenda.later(fault[0], strike, fault[1])


def with_flexkeeper(
    job: JobSpec, scenario: Scenario, seed: str, on_day: Callable[[], object] = lambda: None
) -> Timeline:
    world = World(scenario, seed)
    return world.follow(world.submit(job), on_day)
