"""Claims in one line, and the controller's metrics over caches that a test fills by hand."""

import itertools
from collections import defaultdict

from admission.controller.caches import Caches
from admission.telemetry.metrics import Metrics
from tests.support.builders import H100, admission_check, at, condition, iso


def request(name=None, *, granted=0, provisioned=None, accelerator=H100, **fields):
    body = {"podSets": ["main"], "count": 2, "accelerator": accelerator, "slots": 1}
    body["podRequests"] = {"cpu": "4", "nvidia.com/gpu": "8"}
    if name:
        body |= {"name": name, "grantedAt": iso(at(granted))}
    if provisioned is not None:
        body["provisionedAt"] = iso(at(provisioned))
    return body | fields


def capacity(*requests, source="Queued", **fields):
    return {"generation": 1, "terms": {"source": source}, "requests": list(requests), **fields}


def waiting(since=0, **fields):
    status = {"phase": "Waiting", "reason": "WaitingForSlot", "waitingSince": iso(at(since))}
    return status | {"capacity": capacity(request(**fields))} | holding("InLine", "WaitingForSlot", since)


def holding(kind, reason, since=0):
    return {"conditions": [condition(kind, reason=reason, when=at(since))]}


def provisioning(granted, since=0, **fields):
    status = {"phase": "Provisioning", "reason": "WaitingForCapacity", "grants": 1, "conditions": []}
    return waiting(since, name="first", granted=granted, **fields) | status


def running(expires, provisioned=0, granted=0, **fields):
    status = {"phase": "Ready", "reason": "Provisioned", "expiresAt": iso(at(expires))}
    return (
        provisioning(granted, provisioned=provisioned, **fields) | status | training(provisioned, provisioned)
    )


def training(since, started=0):
    return {"startedAt": iso(at(started)), "trainingSince": iso(at(since)), "stall": None}


def stalled(since, cause, started=0, reason="Stopped", **fields):
    stall = {"since": iso(at(since)), "cause": cause, "reason": reason} | fields
    return {"startedAt": None if started is None else iso(at(started)), "trainingSince": None, "stall": stall}


def setback(reason, when, retry):
    return {"setback": {"reason": reason, "message": "No.", "at": iso(at(when)), "retryAt": iso(at(retry))}}


def as_written(status):
    """By this release, so that nothing is derived on reading it."""
    return status | {"conditionsFor": f"{status.get('phase')}/{status.get('reason', '')}"}


class Replica:
    def __init__(self, client=None):
        self.caches = Caches(client)
        self.metrics = Metrics(self.caches)
        self._versions = itertools.count(1)

    def store(self, informer, name, namespace="", *, metadata=None, **body):
        identity = {"name": name, "namespace": namespace, "uid": f"{namespace}/{name}"}
        version = {"resourceVersion": str(next(self._versions))}
        informer.absorb({"metadata": identity | version | (metadata or {}), **body})
        assert not informer.unreadable

    def put(self, name, status, namespace="team", **metadata):
        owner = {"apiVersion": "batch/v1", "kind": "Job", "name": name, "uid": name}
        spec = {"workload": owner | {"kind": "Workload"}, "admissionCheck": "flex", "job": owner}
        self.store(
            self.caches.claims, name, namespace, metadata=metadata, spec=spec, status=as_written(status)
        )

    def delete(self, name, namespace="team"):
        self.caches.claims._remove((namespace, name))

    def set_prices(self, per_accelerator_hour):
        self.store(self.caches.checks, "flex", spec=admission_check("flex")["spec"])
        self.store(
            self.caches.policies, "flex", spec={"prices": {"perAcceleratorHour": per_accelerator_hour}}
        )

    def read(self, name):
        return scrape(self.metrics)[name]


def scrape(metrics):
    """The samples that are not 0, by name and then by the values of their labels."""
    found = defaultdict(dict)
    for family in metrics.registry.collect():
        for sample in family.samples:
            if sample.value:
                found[sample.name.removeprefix("flexkeeper_")][tuple(sample.labels.values())] = sample.value
    return found
