"""Find the job that has a node, from what the job's author may read."""

from pathlib import Path

from admission.api import names
from admission.api.claim import CapacityClaim
from admission.api.core import Pod
from admission.api.unlabelled import SELECTOR, UnlabelledPod
from admission.cli.cluster import if_permitted, open_cluster
from admission.cli.common.job.details import Target
from admission.cli.replace.plan import job_on
from admission.kube import resources


async def find_job(node: str, cluster: tuple[Path | None, str | None, str | None]) -> Target:
    async with open_cluster(*cluster) as connection:
        client, namespace = connection.client, connection.namespace
        pods: list[Pod] = []
        for view, labels in ((Pod, names.WORKLOAD_UID_LABEL), (UnlabelledPod, SELECTOR)):
            listing = client.list(resources.PODS, namespace, labels=labels, fields=f"spec.nodeName={node}")
            pods += map(view.read, await if_permitted(listing) or [])
        claims = await client.list(resources.CAPACITY_CLAIMS, namespace)
    return job_on(node, namespace, pods, list(map(CapacityClaim.read, claims)))
