"""What the controller's own account may write. Every other test shows that the policy allows enough."""

import pytest

from admission.api import names
from admission.kube import resources as r
from admission.kube.client import ApiError, connect
from admission.sandbox.controller import NAMESPACE, SERVICE_ACCOUNT
from e2e.support.jobs import job, jobset, pod, role
from e2e.support.world import name_of
from hack.generate.write_policy import NAME, RULES

PATCH_TYPES = {dict: "application/merge-patch+json", list: "application/json-patch+json"}
ENDING = {"key": names.ENDING_TAINT, "value": "true", "effect": "NoSchedule"}


def labels(values):
    return {"metadata": {"labels": values}}


def annotations(values):
    return {"metadata": {"annotations": values}}


def template(fields):
    return {"spec": {"template": fields}}


def with_condition(workload, kind, status):
    """A JSON patch, as Kueue may change the other conditions meanwhile."""
    conditions = workload["status"]["conditions"]
    value = conditions[0] | {"type": kind, "status": status}
    for index, condition in enumerate(conditions):
        if condition["type"] == kind:
            return [{"op": "replace", "path": f"/status/conditions/{index}", "value": value}]
    return [{"op": "add", "path": "/status/conditions/-", "value": value}]


@pytest.fixture
async def verdict(world):
    """Tries a write as the controller, as a dry run. RBAC allows every verb here, so only the policy can refuse."""
    grants = [
        {
            "apiGroups": [rule.resource.group],
            "resources": [rule.target],
            "verbs": ["create", "patch", "delete"],
        }
        for rule in RULES
    ]
    rbac = {
        "apiVersion": "rbac.authorization.k8s.io/v1",
        "metadata": {"name": world.name, "namespace": world.name},
    }
    binding = {
        "roleRef": {"apiGroup": "rbac.authorization.k8s.io", "kind": "Role", "name": world.name},
        "subjects": [{"kind": "ServiceAccount", "name": SERVICE_ACCOUNT, "namespace": NAMESPACE}],
    }
    await world.sandbox.apply(
        [rbac | {"kind": "Role", "rules": grants}, rbac | {"kind": "RoleBinding"} | binding]
    )
    async with connect(await world.sandbox.service_account_kubeconfig(NAMESPACE, SERVICE_ACCOUNT)) as client:

        async def attempt(resource, name, body, subresource=""):
            """No body deletes, and no name creates."""
            method = "DELETE" if body is None else "PATCH" if name else "POST"
            headers = {"Content-Type": PATCH_TYPES[type(body)]} if method == "PATCH" else {}
            path = resource.path(world.name, name, subresource)
            try:
                await client.request(method, path, body=body, query={"dryRun": "All"}, headers=headers)
            except ApiError as error:
                refused = NAME in str(error) and "flexkeeper may only" in str(error)
                return "refused" if refused else str(error)
            return "allowed"

        yield attempt


async def test_the_account_may_make_our_writes_and_no_others(world, verdict):
    await world.queue()
    await world.add_foreign_check(f"{world.name}-other")
    await world.submit(job("running"))
    (ours,) = await world.running_pods(1)
    (admitted,) = await world.admitted("running")
    request = name_of(await world.request_of("running"))
    world.gke.stock_out()
    await world.submit(job("waiting"), jobset("set", role("a")))
    await world.submit(job("unreserved", labels={names.QUEUE_LABEL: "missing"}))
    unreserved = await world.workload("unreserved")
    await world.phases(Provisioning=2)
    waiting = await world.workload("waiting")
    await world.until(lambda: world.client.find(r.JOBS, "set-a-0", world.name))
    foreign = await world.add_foreign_request("foreign", pod())
    await world.client.create(r.PODS, pod() | {"metadata": {"name": "foreign", "namespace": world.name}})
    tracked = {"labels": {names.DISPATCHED_LABEL: "true"}, "finalizers": ["a.io/b"]}
    await world.client.create(
        r.PODS, pod() | {"metadata": {"name": "sent", "namespace": world.name} | tracked}
    )
    node = ours["spec"]["nodeName"]
    taints = (await world.client.get(r.NODES, node))["spec"]["taints"]
    ours, running = name_of(ours), name_of(admitted)
    notice = annotations({names.HANDOVER_ANNOTATION: "2100-01-01T00:00:00Z"})
    moved = labels({names.QUEUE_LABEL: "other"})

    allowed = [
        (r.NODES, node, labels({names.CAPACITY_LABEL: "x"})),
        (
            r.NODES,
            node,
            annotations({names.NO_SCALE_DOWN_ANNOTATION: "true", names.HELD_UNTIL_ANNOTATION: "x"}),
        ),
        (r.NODES, node, {"spec": {"taints": [*taints, ENDING]}}),
        (r.PODS, ours, notice),
        (r.PODS, "sent", None),
        (r.JOBS, "waiting", moved),
        (r.JOBSETS, "set", moved),
        (r.JOBS, "set-a-0", template({"spec": {"nodeSelector": {names.GPU_LABEL: None}}})),
        (r.JOBS, "set-a-0", None),
        (r.WORKLOADS, running, with_condition(admitted, "Admitted", "False"), "status"),
        (r.WORKLOADS, name_of(waiting), None),
        (r.PROVISIONING_REQUESTS, request, None),
    ]
    refused = [
        (r.NODES, node, labels({"team": "x"})),
        (r.NODES, node, labels({names.POOL_LABEL: None})),
        (r.NODES, node, labels({names.POOL_LABEL: "x", names.CAPACITY_LABEL: "x"})),
        (r.NODES, node, annotations({names.TERMINATION_ANNOTATION: None})),
        (r.NODES, node, {"metadata": {"finalizers": ["example.com/x"]}}),
        (r.NODES, node, {"spec": {"unschedulable": True}}),
        (r.NODES, node, {"spec": {"taints": None}}),
        (r.NODES, node, {"spec": {"taints": [*taints, ENDING | {"effect": "NoExecute"}]}}),
        (r.PODS, "foreign", notice),
        (r.PODS, "foreign", None),
        (r.PODS, ours, None),
        (r.PODS, ours, {"metadata": {"finalizers": None}}),
        (r.PODS, ours, labels({names.DISPATCHED_LABEL: "true"})),
        (r.PODS, "sent", {"metadata": {"finalizers": None}}),
        (r.PODS, ours, annotations({"note": "x"})),
        (r.PODS, ours, labels({"team": "x"})),
        (r.PODS, ours, {"spec": {"activeDeadlineSeconds": 1}}),
        (r.JOBS, "waiting", labels({"team": "x"})),
        (r.JOBS, "waiting", labels({names.QUEUE_LABEL: None})),
        (r.JOBS, "waiting", {"spec": {"activeDeadlineSeconds": 1}}),
        (r.JOBS, "waiting", template({"spec": {"nodeSelector": {names.GPU_LABEL: None}}})),
        (r.JOBS, "running", {"status": {"ready": 0}}, "status"),
        (r.JOBS, "running", None),
        (r.JOBS, "set-a-0", template({"spec": {"nodeSelector": {"team": "x"}}})),
        (r.JOBS, "set-a-0", template(annotations({names.CONSUME_ANNOTATION: "x"}))),
        (r.JOBSETS, "set", annotations({"note": "x"})),
        (r.WORKLOADS, running, with_condition(admitted, "Finished", "True"), "status"),
        (r.WORKLOADS, running, {"status": {"requeueState": {"count": 1}}}, "status"),
        (r.WORKLOADS, name_of(waiting), with_condition(waiting, "Admitted", "True"), "status"),
        (r.WORKLOADS, running, None),
        (r.WORKLOADS, name_of(unreserved), None),
        (r.ADMISSION_CHECKS, f"{world.name}-other", {"status": {"conditions": None}}, "status"),
        (r.PROVISIONING_REQUESTS, "foreign", None),
        (r.PROVISIONING_REQUESTS, "", foreign | {"metadata": {"name": "another"}}),
        (r.POD_TEMPLATES, "foreign", None),
    ]

    wrong = [
        (write, found)
        for expected, writes in (("allowed", allowed), ("refused", refused))
        for write in writes
        if (found := await verdict(*write)) != expected
    ]
    await world.client.patch(r.PODS, "sent", {"metadata": {"finalizers": None}}, world.name)
    assert wrong == []
