"""Pods that belong to no job, and whether node isolation refuses them."""

from admission.kube import resources as r
from admission.kube.client import ApiError

DAEMON_SET_CONTROLLER = "system:serviceaccount:kube-system:daemon-set-controller"
SERVICE_ACCOUNTS = r.Resource("v1", "ServiceAccount", "serviceaccounts")
EVERYTHING = {"tolerations": [{"operator": "Exists"}]}
OF_A_DAEMON_SET = {
    "ownerReferences": [{"apiVersion": "apps/v1", "kind": "DaemonSet", "name": "d", "uid": "1"}]
}


def guest(spec, **metadata):
    containers = [{"name": "c", "image": "i"}]
    return {"metadata": {"name": "guest", **metadata}, "spec": {"containers": containers, **spec}}


async def refuses(client, namespace, pod, user=None):
    headers = {"Impersonate-User": user} if user else {}
    try:
        await client.request(
            "POST", r.PODS.path(namespace), body=pod, query={"dryRun": "All"}, headers=headers
        )
    except ApiError as error:
        if "belong to one namespace's job" not in str(error):
            raise
        return True
    return False
