"""The doctor's rules about the project, or why they were skipped. Pure."""

from collections.abc import Iterator

from admission.api.text import sentence
from admission.cli.doctor.checks import catalogue_in
from admission.cli.doctor.findings import Finding, Level, finding, unread
from admission.cli.doctor.pool import pools_of
from admission.cli.doctor.pools import node_pools
from admission.cli.doctor.project import Project, is_mistake
from admission.cli.doctor.quota import accelerators, resize_requests
from admission.cli.doctor.setup import Setup
from admission.gcp.errors import ComputeError

HOW_TO_SIGN_IN = (
    "Check --project, --location and --cluster. To sign in, run gcloud auth application-default login, or "
    "give --google-token-file."
)


def in_google(setup: Setup, project: Project | None) -> Iterator[Finding]:
    if project is None:
        message = "Skipped the node pools and Google's quotas, and looked for no Google credentials."
        yield finding("Project", Level.UNKNOWN, message, "To check them, give --project PROJECT.")
        return
    cluster, pools = project.cluster, pools_of(project, catalogue_in(setup))
    if not isinstance(cluster, ComputeError):
        for name, policy in project.policies.items():
            if isinstance(policy, ComputeError):
                yield unread(
                    "Pools", f"The topology of policy {name}", policy, "compute.resourcePolicies.get"
                )
        groups = project.groups
        sizes = groups.sizes if not isinstance(groups, ComputeError) and groups.complete else None
        created = cluster.autopilot.enabled or cluster.autoscaling.enable_node_autoprovisioning
        yield from node_pools(setup, pools, sizes, created=created)
    elif is_mistake(cluster):
        message = f"Cannot read {project.address.path}: {sentence(str(cluster))}"
        yield finding("Project", Level.ERROR, message, HOW_TO_SIGN_IN)
        return
    else:
        yield unread("Pools", "What node pools there are", cluster, "container.clusters.get")
    yield from resize_requests(setup, project, pools)
    yield from accelerators(project, pools)
