"""Pods that have not started, and why."""

from collections.abc import Sequence
from typing import Self

from pydantic import Field

from admission.api import names
from admission.api.base import Json, Model
from admission.api.text import counted, sentence

UNSCHEDULABLE = "Unschedulable"


class PendingPod(Model):
    name: str
    reason: str = ""
    """The scheduler's or the kubelet's."""
    message: str = ""
    namespace: str = Field("", exclude=True)
    belongs_to: frozenset[str] = Field(frozenset(), exclude=True)
    """UIDs that tie it to a Workload: the Workload's own, or that of one of its owners."""

    @classmethod
    def of(cls, raw: Json) -> Self:
        metadata, status = raw["metadata"], raw.get("status", {})
        labels = metadata.get("labels", {})
        containers = (*status.get("initContainerStatuses", ()), *status.get("containerStatuses", ()))
        causes = (
            *(
                c
                for c in status.get("conditions", ())
                if (c["type"], c["status"]) == ("PodScheduled", "False")
            ),
            *filter(None, (container.get("state", {}).get("waiting") for container in containers)),
        )
        cause: Json = max(causes, key=lambda cause: "message" in cause, default={})
        ours = labels.get(names.WORKLOAD_UID_LABEL)
        owners = (owner["uid"] for owner in metadata.get("ownerReferences", ()))
        # Our label alone tells apart the several Workloads that one LeaderWorkerSet owns.
        uids = (ours,) if ours else (metadata["uid"], labels.get(names.JOBSET_UID_LABEL), *owners)
        return cls(
            name=metadata["name"],
            reason=cause.get("reason", ""),
            message=cause.get("message", ""),
            namespace=metadata["namespace"],
            belongs_to=frozenset(filter(None, uids)),
        )

    @property
    def unschedulable(self) -> bool:
        return self.reason == UNSCHEDULABLE


def with_pending(why: str, pods: Sequence[PendingPod]) -> str:
    """Adds the scheduler's or the kubelet's words, which a claim leaves out as they change so often."""
    named = [pod for pod in pods if f"Pod {pod.name} " in why]
    if named:
        source = "scheduler" if named[0].unschedulable else "kubelet"
        return f"{why} The {source} says: {sentence(named[0].message)}" if named[0].message else why
    return f"{why} {describe_pending(pods, len(pods))}".strip() if pods else why


def describe_pending(pods: Sequence[PendingPod], count: int) -> str:
    """Names the first of them, with its cause."""
    first = pods[0]
    state = "unschedulable" if first.unschedulable else "pending"
    cause = first.message or first.reason
    more = f" In all, {counted(count, 'pod')} are pending." if count > 1 else ""
    return sentence(f"Pod {first.name} is {state}" + (f": {cause}" if cause else "")) + more
