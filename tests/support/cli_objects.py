"""Builders for what the reports read."""

import io

from rich.console import Console

from admission.api.claim import CapacityClaim
from admission.api.quota import ResizeRequestQuota
from admission.api.workload import Workload
from admission.cli.status.line import Sight
from tests.support.builders import CHECK, NAMESPACE, at, iso

HOSTILE = "[bold red]:boom:[/] \x1b[2J\x1b]0;title\x07 \x9b31m \u202e\r\nforged"


def capacity(slots=1, *, granted=False, accelerator="l4", **request):
    request |= {"podSets": ["main"], "count": 1, "accelerator": accelerator, "slots": slots}
    if granted:
        request |= {"name": granted, "slotsHeld": 0 if "provisionedAt" in request else slots}
    return {"generation": 1, "terms": {"source": "Queued"}, "requests": [request]}


def claim(name="job", phase="Waiting", reason="WaitingForSlot", *, namespace=NAMESPACE, **status):
    owner = {"apiVersion": "v1", "name": name, "uid": name}
    return CapacityClaim.read(
        {
            "metadata": {"name": name, "namespace": namespace, "uid": f"claim-{name}"},
            "spec": {
                "workload": owner | {"kind": "Workload"},
                "job": owner | {"kind": "Job"},
                "admissionCheck": CHECK,
            },
            "status": {"phase": phase, "reason": reason, "capacity": capacity()} | status,
        }
    )


def running(name="job", phase="Ready", reason="Provisioned", **status):
    nodes = capacity(granted=f"{name}-1", provisionedAt=iso(at(0)))
    return claim(name, phase, reason, **{"capacity": nodes, "expiresAt": iso(at(1000))} | status)


def sight(*claims, priorities=None, confined_to=None, **quota):
    """The claims' Workloads were created in the order given."""
    workloads = {
        one.metadata.name: Workload.read(
            {
                "metadata": {"name": one.metadata.name, "creationTimestamp": iso(at(age))},
                "spec": {"priority": (priorities or {}).get(one.metadata.name, 0)},
            }
        )
        for age, one in enumerate(claims)
    }
    quota = ResizeRequestQuota.read({"metadata": {"name": "default"}, "spec": quota})
    return Sight(confined_to, quota, claims, workloads)


def drawn(renderable, width=200):
    console = Console(file=io.StringIO(), width=width, color_system=None)
    console.print(renderable)
    return console.file.getvalue()
