"""What Autopilot is reported to do differently: it edits and refuses pod templates, and lets nobody patch a node."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from copy import deepcopy

from admission.kube.client import ApiError, KubeClient
from admission.kube.resources import JOBS
from admission.sandbox.gke import wire
from admission.sandbox.gke.webhook import PROBE_SECONDS, DeniedError, registered
from admission.sandbox.gke.wire import Json

_NAME = "autopilot.sandbox.flexkeeper.dev"
_STORAGE = {"ephemeral-storage": "1Gi"}
_POD_SPEC_AT = {"Job": ("spec", "template", "spec"), "PodTemplate": ("template", "spec"), "Pod": ("spec",)}
_MATCHING = {
    "rules": [
        {"apiGroups": ["batch"], "apiVersions": ["v1"], "operations": ["CREATE"], "resources": ["jobs"]},
        {
            "apiGroups": [""],
            "apiVersions": ["v1"],
            "operations": ["CREATE"],
            "resources": ["pods", "podtemplates"],
        },
        {"apiGroups": [""], "apiVersions": ["v1"], "operations": ["UPDATE"], "resources": ["nodes"]},
    ],
    # The simulator and Kubernetes' own controllers still write nodes.
    "matchConditions": [
        {
            "name": "by-a-workload",
            "expression": "request.resource.resource != 'nodes' || "
            "(request.userInfo.username.startsWith('system:serviceaccount:') && "
            "!request.userInfo.username.startsWith('system:serviceaccount:kube-system:'))",
        }
    ],
}


def review(asked: Json) -> list[Json]:
    """The JSON patch for an object. Raises DeniedError."""
    kind = asked["kind"]["kind"]
    if kind == "Node":
        raise DeniedError("Operation on nodes is not allowed in Autopilot.")
    spec = asked["object"]
    for step in _POD_SPEC_AT[kind]:
        spec = spec[step]
    containers = deepcopy(spec["containers"])
    has_gpus = any(wire.GPU in each.get("resources", {}).get("limits", {}) for each in containers)
    if not has_gpus and any(each.get("key") == wire.GPU for each in spec.get("tolerations") or ()):
        raise DeniedError(f"Autopilot allows a toleration of {wire.GPU} only on pods that request GPUs.")
    for container in containers:
        resources = container.setdefault("resources", {})
        resources["requests"] = _STORAGE | resources.get("requests", {})
    return [{"op": "replace", "path": "/".join(["", *_POD_SPEC_AT[kind], "containers"]), "value": containers}]


@asynccontextmanager
async def autopilot(client: KubeClient) -> AsyncIterator[None]:
    """Have the cluster behave so for a while. The API server must be able to call this host's loopback."""
    async with registered(client, _NAME, _MATCHING, review):
        async with asyncio.timeout(PROBE_SECONDS):
            while not await _edits_jobs(client):  # noqa: ASYNC110 - only a call shows that it is loaded
                await asyncio.sleep(0.1)
        yield


async def _edits_jobs(client: KubeClient) -> bool:
    spec = {"restartPolicy": "Never", "containers": [{"name": "probe", "image": "probe"}]}
    probe = {"metadata": {"generateName": "autopilot-probe-"}, "spec": {"template": {"spec": spec}}}
    try:
        job = await client.request("POST", JOBS.path("default"), body=probe, query={"dryRun": "All"})
    except ApiError:
        return False
    return "requests" in job["spec"]["template"]["spec"]["containers"][0]["resources"]
