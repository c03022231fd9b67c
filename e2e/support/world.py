"""What a test works with: a namespace and a queue of its own, and ways to wait for the cluster."""

import asyncio
import inspect
import uuid
from contextlib import asynccontextmanager

import aiohttp
import pytest
from prometheus_client.parser import text_string_to_metric_families

from admission.kube import resources as r
from admission.sandbox.cluster import Implementation
from e2e.support.invariants import Auditor

ACCELERATOR_TOLERATIONS = [
    {"key": key, "operator": "Exists", "effect": "NoSchedule"} for key in ("nvidia.com/gpu", "google.com/tpu")
]
_AMPLE = {"cpu": 100_000, "memory": "1000Ti", "nvidia.com/gpu": 10_000, "google.com/tpu": 10_000}
_KINDS = {
    each.kind: each for each in (r.JOBSETS, r.JOBS, r.DEPLOYMENTS, r.STATEFUL_SETS, r.PODS, r.WORKLOADS)
}


def is_true(obj, kind):
    conditions = obj.get("status", {}).get("conditions", [])
    return any(condition["type"] == kind and condition["status"] == "True" for condition in conditions)


def uids(objects):
    return {one["metadata"]["uid"] for one in objects}


def name_of(obj):
    return obj["metadata"]["name"]


def check_of(workload, name=None):
    entries = workload.get("status", {}).get("admissionChecks", [])
    return next((entry for entry in entries if name in (None, entry["name"])), {})


def evictions_of(workload):
    counted = workload.get("status", {}).get("schedulingStats", {}).get("evictions", [])
    return sum(entry["count"] for entry in counted)


class World:
    def __init__(self, sandbox, controller, name=None):
        self.sandbox, self.controller = sandbox, controller
        self.client, self.gke = sandbox.client, sandbox.gke
        # Also the name of the test's policy, check, flavor and queues.
        self.name = name or f"t{uuid.uuid4().hex[:6]}"
        self.auditor = Auditor(self.client, self.name)
        self._namespaces = []
        self._cluster_scoped = []
        self._foreign = []
        self._log_from = controller.log.stat().st_size

    @classmethod
    @asynccontextmanager
    async def open(cls, sandbox, controller, name=None):
        world = cls(sandbox, controller, name)
        await world.add_namespace(world.name)
        async with world.auditor.watching():
            try:
                yield world
            finally:
                await world._clean_up()
        assert not world.auditor.breaches
        assert "crashed" not in world.log()
        assert "flexkeeper may only" not in world.log(), "allow the write in hack/generate/write_policy.py"

    def log(self):
        return self.controller.log.read_bytes()[self._log_from :].decode()

    def require_real_kueue(self, why):
        if self.sandbox.description.kueue is Implementation.STAND_IN:
            pytest.skip(f"needs real Kueue: the stand-in has no {why}")

    async def require_kueue_field(self, field):
        """Of the ClusterQueue's spec. Older versions of Kueue lack some."""
        if field not in await self.kubectl("explain", "clusterqueue.spec"):
            pytest.skip(f"this Kueue has no {field}")

    async def require_elastic(self, job):
        if "kueue.x-k8s.io/elastic-job" not in (await self.workload(job))["metadata"].get("annotations", {}):
            pytest.skip("this Kueue has no elastic jobs by default")

    # Setting the scene.

    async def add_namespace(self, name):
        """Its name must begin with the world's."""
        await self.client.create(r.NAMESPACES, {"metadata": {"name": name}})
        self._namespaces.append(name)
        queue = {"metadata": {"name": "flex", "namespace": name}, "spec": {"clusterQueue": self.name}}
        await self.client.create(r.LOCAL_QUEUES, queue)
        return name

    async def add(self, resource, name, **fields):
        """A cluster-scoped object that goes with the test."""
        self._cluster_scoped.append((resource, name))
        return await self.client.create(resource, {"metadata": {"name": name}, **fields})

    async def add_check(self, name, parameters=r.CAPACITY_POLICIES, controller="flexkeeper.dev/capacity"):
        reference = {"apiGroup": parameters.group, "kind": parameters.kind, "name": name}
        await self.add(r.ADMISSION_CHECKS, name, spec={"controllerName": controller, "parameters": reference})

    async def add_flavor(self, name, labels=None):
        await self.add(
            r.RESOURCE_FLAVORS,
            name,
            spec={"nodeLabels": labels or {}, "tolerations": ACCELERATOR_TOLERATIONS},
        )

    async def add_cluster_queue(self, flavors, checks, name=None, **spec):
        """`flavors` maps each name to the quotas that are not ample."""
        covered = list(_AMPLE | {name: 0 for quotas in flavors.values() for name in quotas})
        group = {
            "coveredResources": covered,
            "flavors": [
                {
                    "name": name,
                    "resources": [{"name": n, "nominalQuota": (_AMPLE | quotas)[n]} for n in covered],
                }
                for name, quotas in flavors.items()
            ],
        }
        strategy = {"admissionChecksStrategy": {"admissionChecks": checks}} if checks else {}
        spec = {"namespaceSelector": {}, "resourceGroups": [group], **strategy, **spec}
        await self.add(r.CLUSTER_QUEUES, name or self.name, spec=spec)

    async def queue(
        self, policy=None, *, quotas=None, flavor_labels=None, parameters=r.CAPACITY_POLICIES, **spec
    ):
        """The usual scene: one flavor under one check of ours. Retries come after a second."""
        policy = {"retryStrategy": {"backoffBaseSeconds": 1, "backoffMaxSeconds": 1}} | (policy or {})
        await self.add(parameters, self.name, spec=policy)
        await self.add_check(self.name, parameters)
        await self.add_flavor(self.name, flavor_labels)
        await self.add_cluster_queue({self.name: quotas or {}}, [{"name": self.name}], **spec)

    async def set_quota(self, limit, **spec):
        """Ours, not Google's. Returns once the controller has taken it up."""
        body = {"metadata": {"name": "default"}, "spec": {"limit": limit, "cancelCooldownSeconds": 1, **spec}}
        await self.client.apply(r.RESIZE_REQUEST_QUOTAS, body, manager="e2e")

        async def taken_up():
            return await self.metric("flexkeeper_resize_requests_limit") == limit

        await self.until(taken_up)

    async def add_priority(self, value):
        """Returns the labels that give a job this priority."""
        await self.add(r.WORKLOAD_PRIORITY_CLASSES, f"{self.name}-{value}", value=value)
        return {"kueue.x-k8s.io/priority-class": f"{self.name}-{value}"}

    async def add_foreign_check(self, name):
        """A check of another controller, which stays Pending until the test answers it."""
        await self.add(r.ADMISSION_CHECKS, name, spec={"controllerName": "example.com/by-hand"})
        active = {"type": "Active", "status": "True", "reason": "Active", "message": ""}
        status = {"conditions": [active | {"lastTransitionTime": "2025-01-01T00:00:00Z"}]}
        await self.client.patch(r.ADMISSION_CHECKS, name, {"status": status}, subresource="status")

    async def add_foreign_request(self, name, template, **metadata):
        """A queued request made by hand."""
        metadata |= {"name": name, "namespace": self.name}
        await self.client.create(r.POD_TEMPLATES, {"metadata": metadata, "template": template})
        spec = {
            "provisioningClassName": "queued-provisioning.gke.io",
            "podSets": [{"count": 1, "podTemplateRef": {"name": name}}],
        }
        self._foreign += [(r.PROVISIONING_REQUESTS, name), (r.POD_TEMPLATES, name)]
        return await self.client.create(r.PROVISIONING_REQUESTS, {"metadata": metadata, "spec": spec})

    async def submit(self, *jobs, namespace=None):
        for job in jobs:
            metadata = job["metadata"] | {"namespace": namespace or self.name}
            metadata["labels"] = {"kueue.x-k8s.io/queue-name": "flex"} | metadata.get("labels", {})
            await self.client.create(_KINDS[job["kind"]], job | {"metadata": metadata})

    # Looking.

    async def list(self, resource, namespace=None, **selectors):
        return await self.client.list(resource, namespace or self.name, **selectors)

    async def requests(self, namespace=None):
        return await self.list(r.PROVISIONING_REQUESTS, namespace)

    async def workload(self, job, namespace=None):
        async def find():
            workloads = await self.list(r.WORKLOADS, namespace)
            return next(
                (
                    w
                    for w in workloads
                    if job in [o["name"] for o in w["metadata"].get("ownerReferences", [])]
                ),
                None,
            )

        return await self.until(find)

    def claims(self, phase=None):
        """The status of each claim, by the name of its job."""
        return {
            self._job_of(claim): claim["status"]
            for claim in self.auditor.claims.values()
            if claim["metadata"]["namespace"].startswith(self.name)
            and phase in (None, claim["status"]["phase"])
        }

    @staticmethod
    def _job_of(claim):
        spec = claim["spec"]
        name = spec.get("job", spec["workload"])["name"]
        # A dispatched Workload has no job at first. Kueue names it KIND-JOB-HASH.
        return (
            name.partition("-")[2].rpartition("-")[0] if "dispatched" in spec and "job" not in spec else name
        )

    async def kubectl(self, *args, **options):
        return await self.sandbox.run_kubectl("--namespace", self.name, *args, **options)

    async def events(self, name, reason=None):
        fields = f"involvedObject.name={name}" + (f",reason={reason}" if reason else "")
        return await self.list(r.EVENTS, fields=fields)

    async def metric(self, name, controller=None, **labels):
        async with aiohttp.request("GET", f"{(controller or self.controller).url}/metrics") as reply:
            samples = [
                s for family in text_string_to_metric_families(await reply.text()) for s in family.samples
            ]
        return next((s.value for s in samples if s.name == name and s.labels == labels), None)

    # Waiting.

    async def until(self, condition, seconds=40):
        """Returns the first truthy value of `condition`, which may be async."""
        deadline = asyncio.get_running_loop().time() + seconds
        while True:
            self.gke.check()
            assert not self.auditor.breaches
            value = condition()
            if value := (await value if inspect.isawaitable(value) else value):
                return value
            if asyncio.get_running_loop().time() > deadline:
                claims = await self.sandbox.run_kubectl("get", "capacityclaims,workloads,pods", "-A")
                raise TimeoutError(f"still waiting for {condition.__qualname__}\n{claims[:6000]}")
            await asyncio.sleep(0.05)

    async def claim(self, job, phase=None, reason=None, *, where=lambda status: True):
        """Waits until the job's claim matches, and returns its status."""

        def matching():
            for claim in self.auditor.claims.values():
                status = claim["status"]
                named = job in (self._job_of(claim), claim["spec"]["workload"]["name"])
                mine = claim["metadata"]["namespace"].startswith(self.name)
                if (
                    named
                    and mine
                    and phase in (None, status["phase"])
                    and reason in (None, status["reason"])
                    and where(status)
                ):
                    return status
            return None

        return await self.until(matching)

    async def phases(self, **counts):
        """Waits until so many claims are in each of these phases."""
        await self.until(lambda: all(len(self.claims(phase)) == n for phase, n in counts.items()))

    async def in_googles_queue(self, count):
        await self.until(lambda: self.gke.record.active_resize_requests == count)

    async def request_of(self, job):
        """The job's one request, once it is made."""

        def granted(status):
            return any("name" in request for request in status.get("capacity", {}).get("requests", []))

        async def made():
            (request,) = (await self.claim(job, where=granted))["capacity"]["requests"]
            return await self.client.find(r.PROVISIONING_REQUESTS, request["name"], self.name)

        return await self.until(made)

    async def workload_where(self, job, condition):
        async def matching():
            workload = await self.client.find(r.WORKLOADS, job, self.name) or await self.workload(job)
            return workload if condition(workload) else None

        return await self.until(matching)

    async def admitted(self, *jobs):
        return [await self.workload_where(job, lambda w: is_true(w, "Admitted")) for job in jobs]

    async def rejected(self, job, reason):
        """Waits until Kueue has deactivated the job, and returns the claim's message."""
        status = await self.claim(job, "Rejected", reason)
        await self.workload_where(job, lambda workload: workload["spec"].get("active") is False)
        return status["message"]

    async def told(self, name, reason):
        return await self.until(lambda: self.events(name, reason))

    async def quota_shows(self, **expected):
        async def shown():
            status = (await self.client.get(r.RESIZE_REQUEST_QUOTAS, "default")).get("status", {})
            return expected.items() <= (status | status.get("used", {})).items() and status

        return await self.until(shown)

    async def running_pods(self, count, where=lambda pod: True, namespace=None):
        async def running():
            pods = await self.list(r.PODS, namespace, fields="status.phase=Running")
            pods = [pod for pod in pods if "deletionTimestamp" not in pod["metadata"] and where(pod)]
            return pods if len(pods) == count else None

        return await self.until(running)

    async def completed(self, count, seconds=60, namespace=None):
        async def finished():
            workloads = await self.list(r.WORKLOADS, namespace)
            ends = [
                c
                for w in workloads
                for c in w.get("status", {}).get("conditions", [])
                if c["type"] == "Finished"
            ]
            assert all(end["reason"] == "Succeeded" for end in ends), ends
            return workloads if len(ends) == count else None

        return await self.until(finished, seconds)

    async def nothing_held(self):
        async def empty():
            for namespace in self._namespaces:
                if await self.requests(namespace) or await self.list(r.POD_TEMPLATES, namespace):
                    return False
            marked = await self.client.list(r.NODES, labels="flexkeeper.dev/claim-uid")
            marked += await self.client.list(r.SLICES, labels="flexkeeper.dev/claim-uid")
            marked += await self.client.list(r.LEASES, labels="flexkeeper.dev/claim-uid")
            return not marked and await self.metric("flexkeeper_resize_requests_active") == 0

        await self.until(empty)

    async def _clean_up(self):
        """Deleting the jobs must free everything, so every test also checks that nothing leaks."""
        if not self.controller.running:
            await self.controller.start()
        try:
            # Shortens the cool-downs that the deletions begin.
            await self.set_quota(0, cancelCooldownSeconds=0)
            for namespace in self._namespaces:
                for resource in (r.JOBSETS, r.JOBS, r.DEPLOYMENTS, r.STATEFUL_SETS, r.WORKLOADS):
                    # One by one, as deleting hundreds in one call can outlast its timeout.
                    for found in await self.client.list(resource, namespace):
                        await self.client.delete(resource, name_of(found), namespace)
                for request in await self.requests(namespace):
                    if "ownerReferences" not in request["metadata"]:
                        await self.client.delete(r.PROVISIONING_REQUESTS, name_of(request), namespace)
            for resource, name in self._foreign:
                await self.client.delete(resource, name, self.name)
            await self.nothing_held()
            await self.until(lambda: not self.claims())
        finally:
            for resource, name in [*reversed(self._cluster_scoped), (r.RESIZE_REQUEST_QUOTAS, "default")]:
                await self.client.delete(resource, name)
            for namespace in self._namespaces:
                await self.client.delete(r.NAMESPACES, namespace)
            await self.gke.reset()
