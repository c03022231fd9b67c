"""Reads the queue, and has the API server check the plan. It changes nothing."""

from admission.api import names
from admission.api.base import Json
from admission.api.policy import PolicySpec
from admission.api.text import plain, quoted
from admission.cli.cluster import Connection
from admission.cli.verify.plan import Plan, Queue, job_for, priority_class_for
from admission.errors import UserError
from admission.kube import resources
from admission.kube.client import ApiError, KubeClient

_PARAMETERS = {
    each.kind: each for each in (resources.CAPACITY_POLICIES, resources.PROVISIONING_REQUEST_CONFIGS)
}
# What watching and cleaning up need. Creating is checked by a dry run.
_RIGHTS = (
    (resources.JOBS, ("list", "patch", "delete")),
    (resources.WORKLOAD_PRIORITY_CLASSES, ("delete",)),
    (resources.CAPACITY_CLAIMS, ("get", "list")),
    (resources.WORKLOADS, ("list",)),
    (resources.PODS, ("list",)),
    (resources.POD_TEMPLATES, ("list",)),
    (resources.PROVISIONING_REQUESTS, ("list", "watch")),
    (resources.NODES, ("list",)),
)


async def read_queue(connection: Connection, name: str) -> Queue:
    client, namespace = connection.client, connection.namespace
    try:
        local = await client.find(resources.LOCAL_QUEUES, name, namespace) if name else None
        if local is None:
            raise UserError(
                f"there is no LocalQueue {quoted(name)} in namespace {namespace}. "
                "Choose one with --queue and -n, from: kubectl get localqueues --all-namespaces"
            )
        cluster_queue = await client.find(resources.CLUSTER_QUEUES, local["spec"]["clusterQueue"])
        if cluster_queue is None:
            raise UserError(f"the ClusterQueue of LocalQueue {name} is missing. Run flexkeeper doctor.")
        return Queue(
            local,
            cluster_queue,
            flavors=await client.list(resources.RESOURCE_FLAVORS),
            policies={
                check["metadata"]["name"]: await _policy_of(client, check)
                for check in await client.list(resources.ADMISSION_CHECKS)
                if check["spec"]["controllerName"] == names.CONTROLLER_NAME
            },
            version=(await client.request("GET", "/version")).get("gitVersion", ""),
        )
    except ApiError as error:
        if error.refused:
            raise UserError(f"{plain(str(error))}. Run this as a cluster admin.") from error
        raise


async def check_rights(client: KubeClient, plan: Plan) -> None:
    """Nothing is begun that could not be watched and removed."""
    for resource, verbs in _RIGHTS:
        for verb in verbs:
            asked = {"group": resource.group, "resource": resource.plural, "verb": verb}
            asked["namespace"] = plan.namespace if resource.namespaced else ""
            answer = await client.create(resources.ACCESS_REVIEWS, {"spec": {"resourceAttributes": asked}})
            if not answer["status"]["allowed"]:
                raise UserError(f"you may not {verb} {resource.qualified_name}. Run this as a cluster admin.")
    for path, body in (
        (resources.WORKLOAD_PRIORITY_CLASSES.path(), priority_class_for(plan)),
        *((resources.JOBS.path(plan.namespace), job_for(plan, trial)) for trial in plan.trials),
    ):
        try:
            await client.request("POST", path, body=body, query={"dryRun": "All"})
        except ApiError as error:
            if error.refused:
                raise UserError(
                    f"the cluster would refuse the {body['kind']}, so nothing was created: {plain(str(error))}"
                ) from error
            raise


async def _policy_of(client: KubeClient, check: Json) -> PolicySpec | None:
    """None if the check is not active."""
    conditions = check.get("status", {}).get("conditions", ())
    if not any((each["type"], each["status"]) == ("Active", "True") for each in conditions):
        return None
    parameters = check["spec"].get("parameters")
    if not parameters:
        return PolicySpec()
    resource = _PARAMETERS.get(parameters["kind"])
    found = resource and await client.find(resource, parameters["name"])
    return PolicySpec.read(found.get("spec", {})) if found else None
