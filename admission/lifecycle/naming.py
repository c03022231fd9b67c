"""Names of claims and requests. Stored in clusters, so these must never change."""

import hashlib
import re
from datetime import datetime

from admission.api.workload import Workload


def claim_name(workload: Workload, check: str) -> str:
    """Never the Workload's own name: Kueue's built-in deletes requests whose owner has that."""
    return f"{_slug(workload.metadata.name)}-{_digest(workload.metadata.uid, check)}"


def request_name(workload: Workload, check: str, number: int, granted_at: datetime) -> str:
    """Fresh for each attempt, even if the claim was deleted and counts from one again."""
    digest = _digest(workload.metadata.uid, check, str(int(granted_at.timestamp())))
    return f"{_slug(workload.metadata.name)}-{digest}-{number}"


def shared_label(workload: Workload, check: str, generation: int, pod_sets: list[str]) -> str:
    """Names the nodes of all the requests that serve these podSets."""
    return f"{_slug(workload.metadata.name)}-{_digest(workload.metadata.uid, check, *pod_sets)}-{generation}"


def job_label(workload: Workload, check: str, pod_sets: list[str]) -> str:
    """The same for an elastic job, whose template keeps it through all its Workloads and generations."""
    name = workload.owner.name if workload.owner else workload.metadata.name
    return f"{_slug(name)}-{_digest(workload.pod_label, check, *pod_sets)}-1"


def _slug(name: str) -> str:
    # GKE builds a Compute name from the request's, and Compute allows no dots.
    return re.sub(r"[^a-z0-9]+", "-", name)[:40].strip("-")


def _digest(*parts: str) -> str:
    return hashlib.sha256("/".join(parts).encode()).hexdigest()[:10]
