"""Gives a test's tenant what an admin gives by the chart's `viewers`."""

from admission.kube.resources import Resource
from admission.sandbox.controller import NAMESPACE

_RBAC = "rbac.authorization.k8s.io"
_CLUSTER_ROLE_BINDINGS = Resource(
    f"{_RBAC}/v1", "ClusterRoleBinding", "clusterrolebindings", namespaced=False
)


async def add_viewer(world, account="tenant"):
    role = {"apiGroup": _RBAC, "kind": "ClusterRole", "name": "flexkeeper-quota-viewer"}
    subject = {"kind": "ServiceAccount", "name": account, "namespace": world.name}
    await world.add(_CLUSTER_ROLE_BINDINGS, f"{world.name}-viewer", roleRef=role, subjects=[subject])
    binding = world.name, "--role=flexkeeper-wait-viewer", f"--serviceaccount={world.name}:{account}"
    await world.sandbox.run_kubectl("create", "rolebinding", *binding, f"--namespace={NAMESPACE}")
