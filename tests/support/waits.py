"""Builders for waits, and for the requests that they are read from."""

from admission.api.claim import ClaimStatus
from admission.forecast.history import Wait
from tests.support.builders import NAMESPACE, at, iso


def waits(lengths, *, accelerator="l4", pods=1, start=0):
    """They began a second apart. None is a wait that goes on."""
    return [
        Wait(
            id=f"{accelerator[-6:]}-{pods}-{start + n}",
            accelerator=accelerator,
            pods=pods,
            since=at(start + n),
            seconds=seconds,
            finished=seconds is not None,
        )
        for n, seconds in enumerate(lengths)
    ]


def queued_request(name="request", *, pods=1, namespace=NAMESPACE, message="", **conditions):
    """Made at second 0. Each condition is given with the second at which it became true."""
    return {
        "metadata": {"name": name, "namespace": namespace, "uid": name, "creationTimestamp": iso(at(0))},
        "spec": {"provisioningClassName": "queued-provisioning.gke.io", "podSets": [{"count": pods}]},
        "status": {
            "conditions": [
                {"type": kind, "status": "True", "message": message, "lastTransitionTime": iso(at(second))}
                for kind, second in conditions.items()
            ],
            "provisioningClassDetails": {"AcceleratorType": "l4", "NodePoolName": "pool"},
        },
    }


def status_after(cause):
    """The claim of a job that has lost a node for this cause, or with None, of one that has not."""
    then = "2030-01-01T00:00:00Z"
    request = {"podSets": ["main"], "count": 4, "accelerator": "gpu", "slots": 1, "whole": True}
    fields = {
        "capacity": {"generation": 1, "terms": {"source": "Queued"}, "requests": [request]},
        "usage": {"at": then},
        "startedAt": then,
    }
    issue = {"node": "a", "cause": cause, "since": then, "deadline": then}
    return ClaimStatus.read(fields | ({"lostNodes": 1, "nodeIssues": [issue]} if cause else {}))
