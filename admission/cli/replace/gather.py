"""Find the job that has a node, from what the job's author may read."""

from pathlib import Path

from admission.api import names
from admission.api.claim import CapacityClaim
from admission.api.core import Pod
from admission.cli.cluster import if_permitted, open_cluster
from admission.cli.common.job.details import Target
from admission.cli.replace.plan import job_on
from admission.kube import resources


async def find_job(node: str, cluster: tuple[Path | None, str | None, str | None]) -> Target:
    async with open_cluster(*cluster) as connection:
        client, namespace = connection.client, connection.namespace
        selectors = {"labels": names.WORKLOAD_UID_LABEL, "fields": f"spec.nodeName={node}"}
        pods = await if_permitted(client.list(resources.PODS, namespace, **selectors)) or []
        claims = await client.list(resources.CAPACITY_CLAIMS, namespace)
    return job_on(node, namespace, list(map(Pod.read, pods)), list(map(CapacityClaim.read, claims)))
