"""A cluster in memory and in simulated time: the real controller, a minimal Kueue and a minimal GKE.

The controller runs unchanged (caches, triggers, `decide`, allocator, actuator) on an event loop whose clock
jumps to the next timer, so days pass in milliseconds and a missing trigger or wake-up fails a test.

    with Simulation(limit=1) as sim:
        job = sim.submit("train")
        sim.run(5)
        sim.gke.provision(job.request)
        sim.run(5)
        assert job.admitted
"""

import asyncio
import hashlib
import math
import selectors
from collections import Counter
from contextlib import contextmanager
from datetime import timedelta
from unittest.mock import patch

from structlog.testing import capture_logs

from admission import clock
from admission.api.claim import CapacityClaim
from admission.controller.caches import Caches
from admission.controller.claims import ClaimReconciler
from admission.kube import resources
from admission.kube.resources import CAPACITY_CLAIMS, NODES, PODS, PROVISIONING_REQUESTS, WORKLOADS
from tests.support import builders
from tests.support.builders import CHECK, OVERFLOW, at, condition
from tests.support.memory_api import Client, Network, Store, key_of


def holds(raw, kind):
    return any(
        c["type"] == kind and c["status"] == "True" for c in raw.get("status", {}).get("conditions", ())
    )


def is_queued(request):
    return not (holds(request, "Failed") or holds(request, "Provisioned"))


class _Time(selectors.SelectSelector):
    seconds = 0.0

    def select(self, timeout=None):
        if timeout:
            self.seconds = round(self.seconds + max(timeout, 1e-6), 6)
        return []


def simulated_loop():
    """An event loop that never waits: its clock jumps to the next timer."""
    time = _Time()
    loop = asyncio.SelectorEventLoop(time)
    loop.time = lambda: time.seconds
    return loop


class Simulation:
    def __init__(self, limit=100, *, policy=None, quota=None, google_limit=None):
        """`policy` and `quota` are specs as JSON. Google's own limit is by default out of reach."""
        self._loop = simulated_loop()
        self._loop.set_exception_handler(lambda _, context: self._errors.append(context))
        self._errors = []
        self._tasks = []
        self._client = None
        self.controller = None
        self.store = Store(lambda: self.now, self.later)
        self.network = Network(self.restart)
        self.kueue = Kueue(self)
        self.gke = Gke(self, google_limit)
        self.store.create(resources.ADMISSION_CHECKS, builders.admission_check())
        self.store.create(resources.CAPACITY_POLICIES, {"metadata": {"name": CHECK}, "spec": policy or {}})
        spec = {"limit": limit} | (quota or {})
        self.store.create(resources.RESIZE_REQUEST_QUOTAS, {"metadata": {"name": "default"}, "spec": spec})
        self.restart()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    @property
    def now(self):
        return at(self._loop.time())

    @property
    def quota_status(self):
        return self.store.get(resources.RESIZE_REQUEST_QUOTAS, "default").get("status", {})

    def later(self, seconds, callback, *arguments):
        self._loop.call_later(seconds, callback, *arguments)

    def run(self, seconds=5):
        """Let time pass. Raises whatever went wrong meanwhile, in the controller or in an observer."""
        with self._running() as logs:
            self._loop.run_until_complete(asyncio.sleep(seconds))
        crashes = [entry.get("exc_info") or entry for entry in logs if entry["log_level"] == "error"]
        crashes += [context.get("exception", context) for context in self._errors]
        crashes += [task.exception() for task in self._tasks if task.done() and not task.cancelled()]
        for crash in crashes:
            raise crash if isinstance(crash, BaseException) else AssertionError(crash)

    def call(self, function):
        """Awaits `function(client)`, as a command would that someone runs now."""
        with self._running():
            return self._loop.run_until_complete(function(Client(self.store, self.network)))

    def stop(self):
        """Kill the controller, whatever it is in the middle of."""
        if self._client:
            self._client.close()
        for task in self._tasks:
            task.cancel()

    def restart(self):
        self.stop()
        self._client = Client(self.store, self.network)
        self._tasks = [task for task in self._tasks if not task.done()]
        self._tasks.append(self._loop.create_task(self._lead(self._client)))

    def close(self):
        self.stop()
        with self._running():
            self._loop.run_until_complete(asyncio.gather(*self._tasks, return_exceptions=True))
            self._loop.run_until_complete(self._loop.shutdown_asyncgens())
        self._loop.close()

    def submit(self, name="job", *pod_sets, flavors=None, counts=None, reserve=True, **fields):
        """Takes the arguments of builders.workload, and those of builders.admission."""
        job = Job(self, self.store.create(WORKLOADS, builders.workload(name, *pod_sets, **fields)))
        if reserve:
            self.kueue.reserve(job, flavors, counts)
        return job

    def submit_as(self, owners, *pod_sets, name="job", **fields):
        """`owners` are the objects that own the Workload. Only one that stands alone is its controller."""
        raw = builders.workload(name, *pod_sets, **fields)
        raw["metadata"]["ownerReferences"] = [builders.owner(each, len(owners) == 1) for each in owners]
        job = Job(self, self.store.create(WORKLOADS, raw))
        self.kueue.reserve(job)
        return job

    def edit_quota(self, **spec):
        self.store.patch(resources.RESIZE_REQUEST_QUOTAS, "default", {"spec": spec})

    def edit_policy(self, **spec):
        self.store.patch(resources.CAPACITY_POLICIES, CHECK, {"spec": spec})

    def set_conditions(self, resource, raw, *conditions, **status):
        namespace, name = key_of(raw)
        old = self.store.get(resource, name, namespace).get("status", {}).get("conditions", ())
        new = {each["type"]: each for each in old}
        new |= {each["type"]: each | {"lastTransitionTime": builders.iso(self.now)} for each in conditions}
        self.store.patch(resource, name, {"status": status | {"conditions": list(new.values())}}, namespace)

    @contextmanager
    def _running(self):
        with patch.object(clock, "now", lambda: self.now), capture_logs() as logs:
            yield logs

    async def _lead(self, client):
        caches = Caches(client)
        async with asyncio.TaskGroup() as group:
            group.create_task(caches.run())
            await caches.wait_until_synced()
            await caches.catch_up()
            self.controller = ClaimReconciler(client, caches)
            await self.controller.run()


class Job:
    """A Workload and what belongs to it, as they are now."""

    def __init__(self, sim, raw):
        self._sim, self._first = sim, raw
        self.namespace, self.name = key_of(raw)
        self.uid = raw["metadata"]["uid"]

    def __repr__(self):
        return f"<{self.namespace}/{self.name}: {self.status and self.status.message}>"

    @property
    def raw(self):
        found = self._sim.store.get(WORKLOADS, self.name, self.namespace)
        return found if found and found["metadata"]["uid"] == self.uid else None

    @property
    def check(self):
        return next(entry for entry in self.raw["status"]["admissionChecks"] if entry["name"] == CHECK)

    @property
    def admitted(self):
        return holds(self.raw, "Admitted")

    @property
    def active(self):
        return self.raw["spec"]["active"]

    @property
    def evictions(self):
        return sum(
            each["count"] for each in self.raw["status"].get("schedulingStats", {}).get("evictions", ())
        )

    @property
    def claim(self):
        return next(iter(self._sim.store.owned_by(self._first, CAPACITY_CLAIMS)), None)

    @property
    def status(self):
        return CapacityClaim.read(self.claim).status if self.claim else None

    @property
    def requests(self):
        return self._sim.store.owned_by(self.claim, PROVISIONING_REQUESTS) if self.claim else []

    @property
    def request(self):
        (only,) = self.requests
        return only

    def events(self, reason):
        return [
            event
            for event in self._sim.store.all(resources.EVENTS)
            if event["reason"] == reason
            and (event["involvedObject"]["namespace"], event["involvedObject"]["name"]) == key_of(self._first)
        ]

    def patch(self, change):
        self._sim.store.patch(WORKLOADS, self.name, change, self.namespace)

    def delete(self):
        self._sim.store.delete(WORKLOADS, self.name, self.namespace)


class Kueue:
    """Has quota for everyone. Admits on Ready, evicts on Retry and deactivates on Rejected."""

    def __init__(self, sim):
        self._sim = sim
        self.checks = [CHECK]
        self.delay = 0.1
        sim.store.observers[WORKLOADS].append(
            lambda _, new: new and sim.later(self.delay, self._react, Job(sim, new))
        )

    def reserve(self, job, flavors=None, counts=None):
        self._set(
            job,
            condition("QuotaReserved"),
            condition("Evicted", "False"),
            admission=builders.admission(job.raw, flavors, counts),
            admissionChecks=job.raw["status"].get("admissionChecks")
            or [{"name": name, "state": "Pending"} for name in self.checks],
        )

    def evict(self, job, reason="Preempted", *, requeue=True):
        """The quota goes a moment later, once the job has stopped."""
        if not holds(job.raw, "QuotaReserved") or holds(job.raw, "Evicted") or holds(job.raw, "Finished"):
            return
        entries = [
            # Kueue leaves an entry that is Pending as it is, podSetUpdates and all.
            entry if entry["state"] == "Pending" else {"name": entry["name"], "state": "Pending"}
            for entry in job.raw["status"]["admissionChecks"]
        ]
        stats = {"evictions": [{"count": job.evictions + 1}]}
        self._set(job, condition("Evicted", reason=reason), admissionChecks=entries, schedulingStats=stats)
        self._sim.later(self.delay, self._release, job, requeue)

    def admits(self):
        """Topology-aware scheduling admits a job only once it has found nodes for it."""
        return True

    def finish(self, job):
        self._set(job, condition("Finished"))

    def start_pod(self, job, name, node=None, pod_set="main"):
        """A pod with what our check added to its podSet."""
        (update,) = (each for each in job.check["podSetUpdates"] if each["name"] == pod_set)
        metadata = {"name": name, "namespace": job.namespace, "labels": update.get("labels", {})}
        self._sim.store.create(PODS, {"metadata": metadata, "spec": {"nodeName": node}})

    def _release(self, job, requeue):
        if job.raw:
            self._set(
                job, condition("QuotaReserved", "False"), condition("Admitted", "False"), admission=None
            )
            if requeue:
                self._sim.later(self.delay, lambda: job.raw and self.reserve(job))

    def _react(self, job):
        raw = job.raw
        if not raw or not holds(raw, "QuotaReserved") or holds(raw, "Evicted") or holds(raw, "Finished"):
            return
        states = {entry["state"] for entry in raw["status"]["admissionChecks"]}
        if "Rejected" in states:
            job.patch({"spec": {"active": False}})
            self.evict(job, "Deactivated", requeue=False)
        elif "Retry" in states:
            self.evict(job, "AdmissionCheck")
        elif states <= {"Ready"} and not job.admitted and self.admits():
            self._set(job, condition("Admitted"))

    def _set(self, job, *conditions, **status):
        self._sim.set_conditions(WORKLOADS, job.raw, *conditions, **status)


class Gke:
    """Accepts a request a second after it is made, if the quota has room. The test says what follows."""

    ZONES = ("a", "b", "c")
    CANCEL_SECONDS = 10
    BOOKING_SECONDS = 600

    def __init__(self, sim, limit):
        self._sim = sim
        self.limit = limit
        self.unseen = 0
        """Slots held by other clusters."""
        self.wait = None
        """If set, gives the seconds after which an accepted request is provisioned."""
        self.accelerator = None
        """If set, the type that GKE reports for a request that it accepts."""
        self.pods_per_node = 1
        self.slots = Counter()
        """Held in Google's queue, by the UID of the request."""
        self.made = 0
        self.overflows = 0
        sim.store.observers[PROVISIONING_REQUESTS].append(self._changed)

    @property
    def queued(self):
        return [request for request in self._sim.store.all(PROVISIONING_REQUESTS) if is_queued(request)]

    @property
    def accepted(self):
        return [request for request in self.queued if holds(request, "Accepted")]

    def cost(self, request):
        spread = request["spec"]["parameters"].get("capacitySearchStrategy") == "OBTAINABILITY"
        return len(self.ZONES) if spread else 1

    def nodes_for(self, request):
        return math.ceil(request["spec"]["podSets"][0]["count"] / self.pods_per_node)

    def provision(self, request, life=None):
        """Enough nodes for its pods. They end after the run duration, unless `life` says otherwise."""
        sim, request = self._sim, self._current(request)
        if not (request and is_queued(request)):
            return
        duration = int(request["spec"]["parameters"].get("maxRunDurationSeconds", 604800))
        label, ends_at = self._label(request), sim.now + timedelta(seconds=life or duration)
        for index in range(self.nodes_for(request)):
            raw = builders.node(f"{label}-{index}", request_label=label, ends_at=ends_at)
            raw["status"]["allocatable"] = {"nvidia.com/gpu": "8", "google.com/tpu": "4"}
            node = sim.store.create(NODES, raw)
            sim.later(life or duration, sim.store.delete, NODES, node["metadata"]["name"])
        self._set(request, condition("Accepted"), condition("Provisioned"))
        sim.later(self.BOOKING_SECONDS, self._set, request, condition("BookingExpired"))
        sim.later(max(duration, self.BOOKING_SECONDS + 1), self._set, request, condition("CapacityRevoked"))

    def fail(self, request, reason, message="It did not work."):
        self._set(request, condition("Failed", reason=reason, message=message))

    def _changed(self, old, new):
        if old is None:
            self.made += 1
            self._sim.later(1, self._answer, new)
        elif new is None:
            self._sim.later(self.CANCEL_SECONDS, self.slots.pop, old["metadata"]["uid"], None)
        elif not is_queued(new):
            self.slots.pop(new["metadata"]["uid"], None)

    def _answer(self, request):
        request = self._current(request)
        if not (request and is_queued(request)):
            return
        cost = self.cost(request)
        if self.limit is not None and self.slots.total() + self.unseen + cost > self.limit:
            self.overflows += 1
            self.fail(request, "QuotaExceeded", OVERFLOW)
            return
        self.slots[request["metadata"]["uid"]] = cost
        details = {"NodePoolName": "pool", "ResizeRequestName": self._label(request)}
        details |= {"AcceleratorType": self.accelerator} if self.accelerator else {}
        if cost > 1:
            details["CommittedZones"] = ",".join(self.ZONES)
        self._set(request, condition("Accepted"), provisioningClassDetails=details)
        if self.wait:
            self._sim.later(self.wait(), self.provision, request)

    def _label(self, request):
        namespace, name = key_of(request)
        digest = hashlib.sha256(f"{namespace}/{name}".encode()).hexdigest()
        return f"gke-{namespace[:20]}-{name[:20]}-{digest[:16]}"

    def _current(self, request):
        found = self._sim.store.objects[PROVISIONING_REQUESTS].get(key_of(request))
        return found if found and found["metadata"]["uid"] == request["metadata"]["uid"] else None

    def _set(self, request, *conditions, **status):
        if self._current(request):
            self._sim.set_conditions(PROVISIONING_REQUESTS, request, *conditions, **status)
