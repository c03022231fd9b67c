"""What `verify` will create in a queue, and the most that it can cost. Pure."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from admission.api import names
from admission.api.base import Json
from admission.api.kueue import ClusterQueue, LocalQueue, ResourceFlavor
from admission.api.names import SourceName
from admission.api.policy import NodeReuse, PolicySpec, RepairScope
from admission.api.settings import EXECUTION_LIMIT_LABEL, RUN_DURATION_KEY
from admission.api.text import counted, span
from admission.errors import UserError
from admission.kube import resources

RUN_LABEL = f"{names.GROUP}/verify"
RUN_SECONDS = 3600
_GPU = "nvidia.com/gpu"
_USUAL_ACCELERATOR = "nvidia-l4"


class Trial(StrEnum):
    """One of the jobs."""

    RENEWAL = "renewal"
    REPAIR = "repair"
    HOLD = "hold"
    LEAVE = "leave"
    REUSE = "reuse"
    """It is created once the job before it has been deleted."""


@dataclass(frozen=True)
class Shape:
    purpose: str
    pods: int
    first_nodes: int
    nodes: int
    """All that it should need. It is deleted as soon as flexkeeper asks for more."""
    deadline_seconds: int
    annotations: Mapping[str, str]
    memory_mebibytes: int = 64
    """Jobs that differ here are not alike, and none takes the nodes of one that asks for less."""

    @property
    def most_nodes(self) -> int:
        """One more set may come before it is deleted."""
        return self.nodes + self.first_nodes


SHAPES = {
    Trial.RENEWAL: Shape(
        "starts, and is renewed once",
        pods=1,
        first_nodes=1,
        nodes=2,
        deadline_seconds=4500,  # After the end of its first node, and before that of the successor.
        annotations={names.RENEW_ANNOTATION: "true"},
    ),
    Trial.REPAIR: Shape(
        "gives up one node, and gets another",
        pods=2,
        first_nodes=2,
        nodes=3,
        deadline_seconds=3000,
        # The short lead time keeps a renewal out of the repair's way.
        annotations={names.RENEW_ANNOTATION: "true", names.LEAD_TIME_ANNOTATION: "1"},
    ),
    Trial.HOLD: Shape(
        "keeps an idle spare until its nodes end",
        pods=1,
        first_nodes=2,
        nodes=2,
        deadline_seconds=RUN_SECONDS,
        annotations={names.RENEW_ANNOTATION: "false", names.SPARE_NODES_ANNOTATION: "1"},
        memory_mebibytes=65,
    ),
    Trial.LEAVE: Shape(
        "is deleted, and leaves its node",
        pods=1,
        first_nodes=1,
        nodes=1,
        deadline_seconds=3000,
        annotations={names.RENEW_ANNOTATION: "false"},
        memory_mebibytes=67,
    ),
    Trial.REUSE: Shape(
        "then starts on that node",
        pods=1,
        first_nodes=1,
        nodes=0,
        deadline_seconds=1500,
        annotations={
            names.RENEW_ANNOTATION: "false",
            RUN_DURATION_KEY: str(RUN_SECONDS // 2),
            names.LEAD_TIME_ANNOTATION: "1",
        },
        memory_mebibytes=66,
    ),
}


@dataclass(frozen=True)
class Options:
    accelerator: str | None
    gpus: int
    image: str
    timeout_seconds: int


@dataclass(frozen=True)
class Queue:
    local: Json
    cluster_queue: Json
    flavors: Sequence[Json]
    policies: Mapping[str, PolicySpec | None]
    """Of each check of ours, or None if it is not active."""
    version: str = ""
    """Kubernetes'."""


@dataclass(frozen=True)
class Plan:
    name: str
    """Of the priority class. The jobs' names begin with it."""
    namespace: str
    queue: str
    accelerator: str
    options: Options
    lead_seconds: int
    skipped: Mapping[Trial, str]
    """Why the policy rules a job out."""
    version: str

    @property
    def trials(self) -> list[Trial]:
        return [trial for trial in Trial if trial not in self.skipped]

    @property
    def most_node_hours(self) -> int:
        return sum(SHAPES[trial].most_nodes for trial in self.trials) * RUN_SECONDS // 3600

    @property
    def removal(self) -> str:
        return f"kubectl delete jobs,workloadpriorityclasses -n {self.namespace} -l {RUN_LABEL}={self.name}"

    def job_name(self, trial: Trial) -> str:
        return f"{self.name}-{trial}"


def plan_for(queue: Queue, options: Options, token: str) -> Plan:
    """Raises UserError if the queue cannot run the jobs, or they could preempt others."""
    local, cluster_queue = LocalQueue.read(queue.local), ClusterQueue.read(queue.cluster_queue)
    name, spec = cluster_queue.metadata.name, queue.cluster_queue["spec"]
    if local.spec.held or cluster_queue.spec.held:
        raise UserError("the queue is held, so it admits no job. Remove its stopPolicy, or choose another.")
    if spec.get("cohortName") and spec.get("preemption", {}).get("reclaimWithinCohort") == "Any":
        raise UserError(
            f"ClusterQueue {name} has reclaimWithinCohort: Any, so even a job of the lowest priority could preempt "
            "others. Choose a queue without that, or make one with the same flavor and check."
        )
    accelerator, policy = _flavor_and_policy(queue, cluster_queue, options.accelerator)
    if policy.source is not SourceName.QUEUED or policy.provisioning_class_name != names.QUEUED_CLASS:
        raise UserError(
            f"verify tests GKE's queued provisioning, which ClusterQueue {name} does not use. "
            f"Choose a queue whose policy has source Queued and class {names.QUEUED_CLASS}."
        )
    if policy.run_duration.max_seconds < RUN_SECONDS:
        raise UserError(
            f"verify needs nodes for {span(RUN_SECONDS)}. Raise the policy's runDuration.maxSeconds to {RUN_SECONDS}."
        )
    ruled_out = {
        Trial.RENEWAL: policy.recycling.max_renewals == 0 and "recycling.maxRenewals is 0",
        Trial.REPAIR: policy.repair.scope is RepairScope.ALL_NODES and "repair.scope is AllNodes",
        Trial.HOLD: policy.repair.max_spare_nodes == 0 and "repair.maxSpareNodes is 0",
        **dict.fromkeys(
            (Trial.LEAVE, Trial.REUSE), policy.node_reuse is NodeReuse.NEVER and "nodeReuse is Never"
        ),
    }
    skipped = {trial: f"The policy's {why}." for trial, why in ruled_out.items() if why}
    if len(skipped) == len(Trial):
        raise UserError(f"there is nothing to test. {' '.join(skipped.values())} Choose another queue.")
    return Plan(
        name=f"verify-{token}",
        namespace=queue.local["metadata"]["namespace"],
        queue=local.metadata.name,
        accelerator=accelerator,
        options=options,
        lead_seconds=min(RUN_SECONDS // 2, policy.recycling.max_lead_time_seconds),
        skipped=skipped,
        version=queue.version,
    )


def describe(plan: Plan) -> list[str]:
    shapes = {trial: SHAPES[trial] for trial in plan.trials}
    return [
        f"This creates in queue {plan.queue} of namespace {plan.namespace}:",
        *(
            f"  job/{plan.job_name(trial)} {shape.purpose} ({counted(shape.nodes, 'node')}, "
            f"runs for {span(shape.deadline_seconds)} at most)"
            for trial, shape in shapes.items()
        ),
        f"  workloadpriorityclass/{plan.name} gives them the lowest priority, so that they preempt nobody",
        *(f"The {trial} job is left out. {why}" for trial, why in plan.skipped.items()),
        f"Each pod takes {plan.options.gpus} {plan.accelerator}, and Google ends each node after "
        f"{span(RUN_SECONDS)}. You are billed for at most {plan.most_node_hours} node-hours.",
        f"It takes a little over an hour once nodes come, and gives up after {span(plan.options.timeout_seconds)}. "
        "Then, or on Ctrl-C, it deletes all of this and waits for the nodes to go. "
        "Only the jobs' Events and usage records stay.",
        f"If it is killed, the jobs stop by themselves. To remove them: {plan.removal}",
    ]


def priority_class_for(plan: Plan) -> Json:
    kind = resources.WORKLOAD_PRIORITY_CLASSES
    return {
        "apiVersion": kind.api_version,
        "kind": kind.kind,
        "metadata": {"name": plan.name, "labels": {RUN_LABEL: plan.name}},
        "value": names.LOWEST_PRIORITY,
    }


def job_for(plan: Plan, trial: Trial) -> Json:
    shape = SHAPES[trial]
    labels = {
        RUN_LABEL: plan.name,
        names.QUEUE_LABEL: plan.queue,
        f"{names.KUEUE_GROUP}/priority-class": plan.name,
        # Unlike activeDeadlineSeconds, this does not start again when the job is moved.
        EXECUTION_LIMIT_LABEL: str(shape.deadline_seconds),
    }
    annotations = {
        RUN_DURATION_KEY: str(RUN_SECONDS),
        names.MAX_WAIT_ANNOTATION: str(plan.options.timeout_seconds),
        names.LEAD_TIME_ANNOTATION: str(plan.lead_seconds),
        **shape.annotations,
    }
    container = {
        "name": "sleep",
        "image": plan.options.image,
        "command": ["sleep", str(shape.deadline_seconds)],
        "resources": {
            "requests": {"cpu": "100m", "memory": f"{shape.memory_mebibytes}Mi"},
            "limits": {_GPU: str(plan.options.gpus)},
        },
        "securityContext": {"allowPrivilegeEscalation": False, "capabilities": {"drop": ["ALL"]}},
    }
    pod = {
        "restartPolicy": "Never",
        "terminationGracePeriodSeconds": 1,
        "automountServiceAccountToken": False,
        "securityContext": {
            "runAsNonRoot": True,
            "runAsUser": 65534,
            "seccompProfile": {"type": "RuntimeDefault"},
        },
        "nodeSelector": {names.GPU_LABEL: plan.accelerator},
        "containers": [container],
    }
    disrupted = {"action": "Ignore", "onPodConditions": [{"type": "DisruptionTarget"}]}
    return {
        "apiVersion": resources.JOBS.api_version,
        "kind": resources.JOBS.kind,
        "metadata": {
            "name": plan.job_name(trial),
            "namespace": plan.namespace,
            "labels": labels,
            "annotations": annotations,
        },
        "spec": {
            "suspend": True,
            "completionMode": "Indexed",
            "parallelism": shape.pods,
            "completions": shape.pods,
            "podFailurePolicy": {"rules": [disrupted]},
            "ttlSecondsAfterFinished": 600,
            "template": {"metadata": {"labels": {RUN_LABEL: plan.name}}, "spec": pod},
        },
    }


def _flavor_and_policy(
    queue: Queue, cluster_queue: ClusterQueue, asked: str | None
) -> tuple[str, PolicySpec]:
    """The GPU type and the policy of the first flavor with GPUs that is under a check of ours."""
    name, flavors = cluster_queue.metadata.name, map(ResourceFlavor.read, queue.flavors)
    types = {flavor.metadata.name: flavor.spec.node_labels.get(names.GPU_LABEL) for flavor in flavors}
    checks = [
        rule.name
        for rule in cluster_queue.spec.admission_checks_strategy.admission_checks
        if rule.name in queue.policies
    ]
    if not checks:
        raise UserError(f"ClusterQueue {name} has no admission check of flexkeeper's. Choose one that has.")
    offered = [
        flavor.name
        for group in cluster_queue.spec.resource_groups
        for flavor in group.flavors
        if any(each.name == _GPU for each in flavor.resources)
    ]
    for flavor in offered:
        accelerator = asked or types.get(flavor) or _USUAL_ACCELERATOR
        check = next((c for c in checks if flavor in (cluster_queue.flavors_under(c) or [flavor])), None)
        if check and types.get(flavor) in (None, accelerator):
            if (policy := queue.policies[check]) is None:
                raise UserError(f"admission check {check} is not active. To see why: flexkeeper doctor")
            return accelerator, policy
    raise UserError(
        f"ClusterQueue {name} has no flavor with {asked or 'GPUs'} under flexkeeper's check, and verify runs only "
        "GPU jobs. Choose another queue, or another --accelerator."
    )
