"""Jobs with the examples' failure policies, and where their pods run."""

import yaml

from admission.sandbox.controller import manifests_directory
from e2e.support.jobs import job, jobset, role
from e2e.support.world import name_of

RENEW = {"flexkeeper.dev/renew": "true"}
SPARE = {"flexkeeper.dev/spare-nodes": "1"}


def _example(name):
    return yaml.safe_load((manifests_directory() / "examples" / f"{name}.yaml").read_text())["spec"]


def resilient_job(name, pods, **options):
    """With no retries, so that any failure that counts ends it."""
    policy = _example("renewing-job")["podFailurePolicy"]
    return job(name, pods=pods, completionMode="Indexed", podFailurePolicy=policy, **options)


def resilient_jobset(name, pods, replicas=1, **options):
    """Likewise with no restarts."""
    example, workers = _example("jobset"), role("workers", pods=pods, replicas=replicas)
    on_a_lost_node = example["replicatedJobs"][-1]["template"]["spec"]["podFailurePolicy"]
    workers["template"]["spec"]["podFailurePolicy"] = on_a_lost_node
    return jobset(name, workers, failurePolicy=example["failurePolicy"] | {"maxRestarts": 0}, **options)


async def nodes_under(world, name, pods, avoiding=()):
    """Waits until all of a job's pods run, none of them on those nodes, and returns their nodes."""

    def counts(pod):
        return name_of(pod).startswith(f"{name}-") and pod["spec"]["nodeName"] not in avoiding

    return {pod["spec"]["nodeName"] for pod in await world.running_pods(pods, counts)}


def is_whole(status):
    """Whether the controller has seen all the job's nodes, and misses none."""
    requests = status.get("capacity", {}).get("requests", [])
    return "lostNodes" not in status and all(request.get("whole") for request in requests)


def pods_asked(world, name):
    """The size of each request that GKE has seen for a job."""
    return [request.pods for request in world.gke.record.requests if f"-{name}-" in request.name]
