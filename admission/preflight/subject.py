"""A job as the rules see it, whether it was read from a manifest or from a Workload. None means unknown."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from admission.api.base import Json
from admission.api.failure_policy import Fatal
from admission.api.names import SourceName
from admission.api.policy import PolicySpec
from admission.api.settings import SETTINGS, FieldPath
from admission.demand.errors import RejectedError
from admission.demand.selection import Selection, select
from admission.demand.settings import JobSettings, policy_problem, read_settings, renews
from admission.demand.templates import Template

REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution"
UNRENEWABLE_KINDS = ("Pod", "Deployment")


class Number(NamedTuple):
    value: int
    path: FieldPath


@dataclass(frozen=True)
class JobFacts:
    """Of each Job behind a podSet, with Kubernetes' defaults applied. A Workload does not carry them."""

    parallelism: int | None = None
    completions: int | None = None
    backoff_limit: int | None = None
    completion_mode: str | None = None
    exclusive_topology: str | None = None
    """The node label by which JobSet keeps Jobs apart. Empty if it is known that there is none."""
    fatal: Fatal | None = None
    """The failure of these pods that ends the whole job for good."""


@dataclass(frozen=True)
class PodSet:
    name: str
    count: int | None
    """Pods of all replicas, as the job asks for them: not lowered by pods that have finished."""
    replicas: int | None
    """Jobs of a JobSet's replicatedJob, or groups of Ray workers."""
    template: Template
    job: JobFacts = field(default_factory=JobFacts)
    elsewhere: bool = False
    """Known to get its nodes some other way than from the subject's source."""
    template_path: FieldPath | None = None
    """Where a manifest has the pod template. The fields of its Job are beside it."""
    written_at: Mapping[str, FieldPath] = field(default_factory=dict)
    """Where it has a node label or a resource that is not in that template."""
    count_path: FieldPath | None = None
    """The field that says how many pods share a slice, in kinds other than Job."""
    min_count: Number | None = None
    """The fewest pods that Kueue may start it with, under partial admission."""
    incomplete: bool = False
    """The template lacks what some object that is not at hand adds to it."""
    scaled_to_zero: bool = False
    """It has no pods for now. A manifest's `count` is then what one replica would have."""
    autoscaled: bool = False
    has_other_priorities: bool = False
    """Its ComputeClass can also make nodes that are not flex-start."""
    compact: bool = False
    """Its pods must share a topology domain that a request for one more node cannot name."""

    def under(self, prefix: FieldPath) -> "PodSet":
        """As part of an object that wraps its own."""
        return replace(
            self,
            template_path=(*prefix, *self.path),
            written_at={key: (*prefix, *path) for key, path in self.written_at.items()},
            count_path=self.count_path and (*prefix, *self.count_path),
            min_count=None,
        )

    @property
    def path(self) -> FieldPath:
        return ("podSets", self.name, "template") if self.template_path is None else self.template_path

    def beside_template(self, name: str) -> FieldPath:
        return (*self.path[:-1], name)

    def in_spec(self, *steps: str | int) -> FieldPath:
        return (*self.path, "spec", *steps)

    def selector_path(self, label: str) -> FieldPath:
        if label in self.written_at:
            return self.written_at[label]
        by_selector = label in self.template.node_selector
        return (
            self.in_spec("nodeSelector", label) if by_selector else self.in_spec("affinity", "nodeAffinity")
        )

    def request_path(self, resource: str) -> FieldPath:
        if resource in self.written_at:
            return self.written_at[resource]
        for index, container in enumerate(self.template.spec["containers"]):
            for block in ("limits", "requests"):
                if resource in container.get("resources", {}).get(block, {}):
                    return self.in_spec("containers", index, "resources", block, resource)
        return self.in_spec("containers")

    def required_terms(self, kind: str) -> list[tuple[FieldPath, Json]]:
        """The required terms of podAffinity or podAntiAffinity."""
        terms = objects_in(self.template.spec.get("affinity", {}).get(kind), REQUIRED)
        return [(self.in_spec("affinity", kind, REQUIRED, index), term) for index, term in terms]

    def sets_variable(self, *variables: str) -> bool:
        containers = self.template.spec["containers"]
        return any(entry.get("name") in variables for c in containers for _, entry in objects_in(c, "env"))


@dataclass(frozen=True)
class Annotation:
    key: str
    value: str
    path: FieldPath


@dataclass(frozen=True)
class Subject:
    pod_sets: Sequence[PodSet]
    annotations: Mapping[str, str] = field(default_factory=dict)
    """Of the job itself. Those of pod templates are read from the templates."""
    source: SourceName | None = None
    """None if the job is not known to be on flex-start."""
    recycling: bool = False
    """Whether GKE's own node recycling, by a ComputeClass, replaces its nodes."""
    name: str | None = None
    policy: PolicySpec = field(default_factory=PolicySpec)
    """For its caps, parameters and managed resources."""
    annotation_paths: Mapping[str, FieldPath] = field(default_factory=dict)
    """For annotations that a manifest has somewhere other than in its metadata."""
    kind: str | None = None
    queue: str | None = None
    """The LocalQueue that it names."""
    misplaced: Sequence[FieldPath] = ()
    """Settings on the job that nothing reads there."""
    deadline: Number | None = None
    """The longest that it may run, in seconds, by a limit that the gate sizes its run from."""
    other_deadlines: Sequence[Number] = ()
    """Limits that the gate does not size it from, besides those of pod templates."""
    other_checks: bool | None = None
    """Whether some other admission check may get nodes for it."""
    policy_known: bool = False
    """Whether `policy` is the one that will apply. If not, it only stands in with the defaults."""
    renewals: int = 0
    """How often the job has been renewed."""
    dispatched: bool = False
    """Whether a MultiKueue manager sends it to its workers."""
    elastic: bool = False

    @cached_property
    def selection(self) -> Selection:
        covered = {index for index, pods in enumerate(self.pod_sets) if not pods.elsewhere}
        return select(self.pod_sets, covered, self.policy, self.source)

    @cached_property
    def settings(self) -> JobSettings | None:
        """None if one of them is invalid, which is a finding of its own."""
        given = {found.key: found.value for found in map(self.setting, SETTINGS) if found}
        try:
            return None if policy_problem(self.policy) else read_settings(given, self.policy)
        except RejectedError:
            return None

    @property
    def renews(self) -> bool:
        if self.settings is None or self.kind in UNRENEWABLE_KINDS:
            return False
        return renews(self.settings, self.renewals, self.policy)

    @cached_property
    def on_flex_start(self) -> list[PodSet]:
        """The podSets whose nodes come from flex-start. As at the gate, a CPU-only head is left out."""
        if self.source not in (SourceName.QUEUED, SourceName.NODE_BY_NODE):
            return []
        return [self.pod_sets[index] for index in self.selection.with_nodes]

    @cached_property
    def all_annotations(self) -> list[Annotation]:
        """The job's, then those of its pod templates."""
        found = [
            Annotation(key, value, self.annotation_paths.get(key, ("metadata", "annotations", key)))
            for key, value in self.annotations.items()
        ]
        return found + [
            Annotation(key, value, (*pods.path, "metadata", "annotations", key))
            for pods in self.pod_sets
            for key, value in pods.template.annotations.items()
        ]

    def setting(self, key: str) -> Annotation | None:
        """The annotation that takes effect: the job's own wins."""
        return self._by_key.get(key)

    @cached_property
    def _by_key(self) -> dict[str, Annotation]:
        return {annotation.key: annotation for annotation in reversed(self.all_annotations)}


def objects_in(holder: object, key: str) -> Iterator[tuple[int, Json]]:
    """The objects of a list that nothing has validated, with their indexes."""
    items = holder.get(key) if isinstance(holder, dict) else None
    if isinstance(items, list):
        yield from ((index, item) for index, item in enumerate(items) if isinstance(item, dict))
