"""How each trouble is staged. A function begins it, and returns what ends it, or False if it cannot happen."""

from dataclasses import replace

from admission.api import names
from admission.api.core import Pod
from admission.api.provisioning import RequestState
from admission.api.times import after
from admission.simulation.gke import Failure
from admission.simulation.job import Bug
from admission.simulation.machines import Removal, Sickness
from admission.simulation.pools import Pool
from admission.simulation.workloads import WORKERS
from tests.fleet.records import HOUR, MINUTE

_PLACEMENT = {
    "NodepoolInBackoff": "Nodepool in backoff after failed scale-up, affected nodepools: flex",
    "NodepoolNotReady": "Nodepool not ready for scale-up, affected nodepools: flex",
    "ClusterNodeLimitExceeded": "Max cluster size reached, affected nodepools: flex",
    "OutOfResources": "Max cluster limit reached, nodepools out of resources: flex (cpu, memory)",
    "InternalErrorSkippedNodepool": "Unrecognized reasons for skipping nodepools",
    "NoQueuedNodepoolAvailable": "No nodepool with QueuedProvisioning enabled is available for scale up",
    "ProvisioningRequestNotSchedulableInNodepool": "Provisioning Request's pods cannot be scheduled in the nodepool",
    "ProvisioningRequestSingleZoneInfeasible": "Provisioning Request cannot be scheduled in a single zone",
}
_AFTER_ACCEPTANCE = {
    "QuotaExceeded": "Quota 'PREEMPTIBLE_NVIDIA_H100_GPUS' exceeded.  Limit: 16.0 in region us-central1.",
    "LimitExceeded": "Exceeded limit 'MAX_INSTANCES_IN_INSTANCE_GROUP'.",
    "ResourcePoolExhausted": "The zone does not have enough resources available to fulfill the request.",
    "InternalError": "Internal error. Please try again.",
    "InternalErrorResizeRequestFailed": "The Resize Request failed.",
    "IPSpaceExhausted": "IP space of the subnetwork is exhausted.",
    "PermissionsError": "Required 'compute.instances.create' permission.",
    "InvalidReservation": "Zone does not currently have sufficient capacity for the requested resources",
    "MissingResizeRequest": "The corresponding Resize Request was missing.",
    "RequestWasCancelled": "The request was cancelled.",
    "AReasonOfNextYear": "Something that no release knows.",
}
_AT_CREATION = {
    "QueuingInfeasibleNoCapacity": "Queuing is infeasible, as there is no capacity.",
    "InternalErrorFailedToQueue": "Failed to queue the request.",
    "ConditionNotMet": "A precondition was not met.",
    "InvalidArgument": "Invalid value for a field.",
    "ZoneNotSupported": "The zone is not supported.",
    "PermissionDenied": "Permission denied.",
}
FAILURES = _PLACEMENT | _AFTER_ACCEPTANCE | _AT_CREATION
WRITES = (
    "Node",
    "Pod",
    "Workload",
    "CapacityClaim",
    "Job",
    "ProvisioningRequest",
    "PodTemplate",
    "Deletion",
    "Event",
)
TROUBLES = {}


def _trouble(stage):
    TROUBLES[stage.__name__.replace("_", "-")] = stage
    return stage


def _nodes(world, trouble):
    return [name for name, vm in world.machines.vms.items() if vm.job == trouble.job]


def _node(world, trouble):
    nodes = _nodes(world, trouble)
    return nodes[trouble.node % len(nodes)] if nodes else None


def _on_node(stage):
    def staged(world, trouble):
        return (node := _node(world, trouble)) is not None and stage(world, trouble, node)

    staged.__name__ = stage.__name__
    return _trouble(staged)


def _hindered(world, trouble, **values):
    pods = world.jobs[trouble.job].job.pods

    def put(values):
        pods.hindrances = replace(pods.hindrances, **values)
        pods.sync()
        world.cluster.changed(trouble.job)

    put(values)
    return lambda: put({key: getattr(type(pods.hindrances), key) for key in values})


@_on_node
def lost_node(world, trouble, node):
    world.machines.remove(node, Removal.FAILED)


@_on_node
def unready_node(world, trouble, node):
    world.machines.drop_out(node, trouble.seconds)


@_on_node
def flapping_node(world, trouble, node):
    for hour in range(min(12, (trouble.seconds or 12 * HOUR) // HOUR + 1)):
        world.agenda.later(hour * HOUR, world.machines.drop_out, node, trouble.amount)


@_on_node
def sick_node(world, trouble, node):
    world.machines.sicken(node, Sickness(trouble.detail))


@_on_node
def maintenance(world, trouble, node):
    """It is `amount` ahead, and is called off when the trouble ends before then."""
    world.machines.announce_maintenance(node, at := after(world.agenda.now, trouble.amount))
    return lambda: world.agenda.now < at and world.machines.edit(node, maintenance_at=None)


@_trouble
def maintenance_called_off(world, trouble):
    due = [name for name in _nodes(world, trouble) if world.cluster.node(name).maintenance_at]
    due = [name for name in due if world.cluster.node(name).maintenance_at > world.agenda.now]
    for name in due:
        world.machines.edit(name, maintenance_at=None)
    return bool(due) and None


@_trouble
def maintenance_wave(world, trouble):
    nodes = _nodes(world, trouble)
    for index, name in enumerate(nodes):
        world.machines.announce_maintenance(
            name, after(world.agenda.now, trouble.amount + index * 30 * MINUTE)
        )
    return bool(nodes) and None


@_trouble
def nodes_without_accelerators(world, trouble):
    world.machines.duds[trouble.job] += trouble.amount


@_trouble
def dying_nodes(world, trouble):
    """The first node of each delivery goes within minutes."""

    def doom(job, old, new):
        if job == trouble.job and old is None and new.name.endswith("-0"):
            world.agenda.later(trouble.amount, world.machines.remove, new.name, Removal.FAILED)

    world.cluster.on_node.append(doom)
    return lambda: world.cluster.on_node.remove(doom)


@_trouble
def stock_out(world, trouble):
    world.gke.begin_stock_out()
    return world.gke.end_stock_out


@_trouble
def failing_requests(world, trouble):
    failure = Failure(trouble.detail, FAILURES[trouble.detail], placement=trouble.detail in _PLACEMENT)
    world.gke.failures.append(failure)
    if trouble.detail in _AFTER_ACCEPTANCE:
        world.gke.fail_queued(failure)
    return lambda: world.gke.failures.remove(failure)


@_trouble
def quota_taken(world, trouble):
    """Other clusters leave only `amount` of Google's resize quota."""
    world.gke.resize_quota = trouble.amount
    return lambda: setattr(world.gke, "resize_quota", None)


@_trouble
def foreign_request(world, trouble):
    name = f"built-in-{len(world.cluster.requests[''])}"
    metadata = {"name": name, "namespace": world.jobs[trouble.job].workload.metadata.namespace}
    spec = {
        "provisioningClassName": names.QUEUED_CLASS,
        "parameters": {names.RUN_DURATION_PARAMETER: "3600"},
        "podSets": [{"count": 1}],
    }
    template = {"spec": {"nodeSelector": Pool().selector}}
    world.gke.create("", {"kind": "PodTemplate", "metadata": metadata, "template": template})
    world.gke.create("", {"kind": "ProvisioningRequest", "metadata": metadata, "spec": spec})


@_trouble
def request_deleted(world, trouble):
    requests = world.cluster.requests[trouble.job]
    if not requests:
        return False
    name = list(requests)[-1]
    world.cluster.deleted_by_others.add(name)
    return world.gke.delete(trouble.job, name)


@_trouble
def hold(world, trouble):
    """Of the ClusterQueue, or with an `amount` of the job's LocalQueue."""
    namespace = world.jobs[trouble.job].workload.metadata.namespace if trouble.amount else None
    world.kueue.set_stop_policy(trouble.detail or "Hold", namespace)
    return lambda: world.kueue.set_stop_policy("None", namespace)


@_trouble
def preemption(world, trouble):
    """By a job of another queue in the cohort, which takes its quota back for a while."""
    job = world.jobs[trouble.job]
    if not job.workload.holds_quota:
        return False
    job.requeue_at = world.agenda.seconds + (trouble.seconds or 10**9)
    job.evict("Preempted", "Preempted to accommodate a workload due to reclamation within the cohort")
    return world.kueue.schedule_soon


@_trouble
def deactivation(world, trouble):
    job = world.jobs[trouble.job]
    if not job.workload.spec.active:
        return False
    job.set_active(False)
    return lambda: job.set_active(True)


@_trouble
def job_deleted(world, trouble):
    world.jobs[trouble.job].job.end("Deleted")


@_trouble
def refused_writes(world, trouble):
    def allow():
        world.api.refusing[trouble.detail] -= 1
        world.controller.wake_all()

    world.api.refusing[trouble.detail] += 1
    return allow


@_trouble
def outage(world, trouble):
    if not world.controller.runs:
        return False
    world.controller.stop()
    return world.controller.start


@_trouble
def late_pods(world, trouble):
    return _hindered(world, trouble, start_seconds=trouble.amount)


@_trouble
def unplaceable_pods(world, trouble):
    return _hindered(world, trouble, unplaceable=True)


@_trouble
def missing_image(world, trouble):
    return _hindered(world, trouble, waiting="ImagePullBackOff")


@_trouble
def refused_pods(world, trouble):
    return _hindered(world, trouble, refused=True)


@_trouble
def stuck_pod(world, trouble):
    return _hindered(world, trouble, overstay_seconds=trouble.amount)


@_trouble
def copied_pod(world, trouble):
    """Someone copies the job's Job to debug it, labels and all."""
    job = world.jobs[trouble.job].workload
    pod = Pod(job.metadata.namespace, "debug", job.pod_label, WORKERS, uid="debug", owner_uid="a-copy")
    return job.admitted and job.owner.kind != "Pod" and world.cluster.put_pod(trouble.job, pod.name, pod)


@_trouble
def bug(world, trouble):
    job = world.jobs[trouble.job].job
    job.set_bug(Bug(trouble.amount, None if trouble.node < 0 else trouble.node))
    return lambda: job.set_bug(None)


@_trouble
def resize(world, trouble):
    job = world.jobs[trouble.job]
    runs = job.job.spec.elastic and (job.workload.admitted or job.growing) and job.job.pods.due
    held = world.kueue.stop_policy_of(job) != "None"
    if (
        not runs
        or held
        or not world.kueue.has_room(trouble.amount)
        or job.job.spec.nodes + trouble.amount < 1
    ):
        return False
    return job.resize(job.job.spec.nodes + trouble.amount)


@_trouble
def renewal_requested(world, trouble):
    job = world.jobs[trouble.job]
    requests = world.cluster.requests[trouble.job].values()
    come = [each.metadata.name for each in requests if each.condition(RequestState.PROVISIONED)]
    renews = job.job.view.annotations[names.RENEW_ANNOTATION] == "true"
    if not (come and renews and job.workload.admitted):
        return False
    return job.annotate(names.RENEW_REQUEST_ANNOTATION, come[0])


@_trouble
def spares_edited(world, trouble):
    world.jobs[trouble.job].annotate(names.SPARE_NODES_ANNOTATION, str(trouble.amount))


@_trouble
def typo(world, trouble):
    world.jobs[trouble.job].annotate(names.LEAD_TIME_ANNOTATION, "three days")


@_trouble
def policy_edited(world, trouble):
    configuration = world.controller.configuration
    parameters = configuration.policy.parameters | {"edited": str(world.agenda.seconds)}
    policy = configuration.policy.model_copy(update={"parameters": parameters})
    world.controller.configure(replace(configuration, policy=policy))


@_trouble
def limit_edited(world, trouble):
    world.controller.set_quota(world.controller.quota.spec.model_copy(update={"limit": trouble.amount}))
