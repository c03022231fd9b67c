"""Running flexkeeper's commands, as an admin or as a tenant."""

import asyncio
import json
import os
import signal
import sys

import yaml

from admission import clock
from admission.cli.cluster import open_cluster
from admission.cli.common.job.details import Target
from admission.cli.common.job.gather import investigate
from admission.cli.common.overview.gather import read_overview
from admission.cli.explain.report import explanation_of
from admission.kube.resources import Resource

CLUSTER_ROLES = Resource("rbac.authorization.k8s.io/v1", "ClusterRole", "clusterroles", namespaced=False)


async def start(*args, kubeconfig, **environment):
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "admission", *args, "--kubeconfig", kubeconfig),
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
        env={"PATH": os.environ["PATH"], "LANG": "C.UTF-8"} | environment,
        # A shell starts its background jobs with Ctrl-C ignored, and their children inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


async def flexkeeper(*args, kubeconfig, exits=0, **environment):
    process = await start(*args, kubeconfig=kubeconfig, **environment)
    out, err = await process.communicate()
    assert process.returncode == exits, (out + err).decode()
    return (out or err).decode()


async def report(*args, **options):
    return json.loads(await flexkeeper(*args, "-o", "json", **options))


async def tenant_of(world, role="view", rules=()):
    """The kubeconfig of a ServiceAccount with that role and Kueue's read rights, in the world's namespace."""
    kueue = {"apiGroups": ["kueue.x-k8s.io"], "resources": ["workloads", "localqueues"]}
    await world.add(CLUSTER_ROLES, world.name, rules=[kueue | {"verbs": ["get", "list", "watch"]}, *rules])
    kubectl, here = world.sandbox.run_kubectl, f"--namespace={world.name}"
    await kubectl("create", "serviceaccount", "tenant", here)
    for name in (role, world.name):
        account = f"--serviceaccount={world.name}:tenant"
        await kubectl("create", "rolebinding", name, f"--clusterrole={name}", account, here)
    path = await world.sandbox.service_account_kubeconfig(world.name, "tenant")
    config = yaml.safe_load(path.read_text())
    config["contexts"][0]["context"]["namespace"] = world.name
    path.write_text(yaml.safe_dump(config))
    return path


async def batch_user_of(world):
    """One with only what Kueue's batch-user role gathers: it edits jobs, reads Workloads, and sees no pod."""
    verbs = ["create", "delete", "get", "list", "patch", "update", "watch"]
    jobs = {"apiGroups": ["batch", "jobset.x-k8s.io"], "resources": ["jobs", "jobsets"], "verbs": verbs}
    return await tenant_of(world, "flexkeeper-claim-viewer", [jobs])


async def explanation(world, target, *, kubeconfig=None, **expected):
    """Waits until these fields are so. In this process, as an interpreter takes a second to start."""

    async def matching():
        async with open_cluster(kubeconfig or world.sandbox.kubeconfig, None, world.name) as connection:
            case = await investigate(connection, Target.parse([target]))
        said = explanation_of(case, clock.now()).to_json()
        return said if expected.items() <= said.items() else None

    return await world.until(matching)


async def overview(world, where=lambda overview: True):
    async def matching():
        async with open_cluster(world.sandbox.kubeconfig, None, world.name) as connection:
            shown = (await read_overview(connection, all_namespaces=False)).to_json()
        return shown if where(shown) else None

    return await world.until(matching)
