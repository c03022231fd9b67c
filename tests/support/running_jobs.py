"""The simulated cluster, with what a handover needs besides: Jobs, pods, the pause, and nodes that fill a pool."""

import asyncio
from collections import Counter
from copy import deepcopy
from dataclasses import dataclass
from datetime import datetime

from admission.controller.caches import Caches
from admission.controller.claims import ClaimReconciler
from admission.controller.nodes import NodeReconciler
from admission.kube.resources import JOBS, NODES, POD_TEMPLATES, PODS, PROVISIONING_REQUESTS, WORKLOADS
from tests.support import builders
from tests.support.builders import NAMESPACE, START, condition
from tests.support.simulation import Gke, Job, Kueue, Simulation, holds

HOUR, DAY, WEEK = 3600, 86_400, 604_800
LEAD, GRACE, TERMINATION = 3600, 300, 30
WAIT = 60
"""For capacity, when there is stock."""
FIRST_END = WAIT + WEEK
DUE = FIRST_END - LEAD

NOTICE = "flexkeeper.dev/handover-at"
CONSUME = "autoscaling.x-k8s.io/consume-provisioning-request"
REQUEST_LABEL = "autoscaling.gke.io/provisioning-request"
MAINTENANCE = "cloud.google.com/scheduled-maintenance-time"
POD_SET = "kueue.x-k8s.io/podset"
NO_SCALE_DOWN = "cluster-autoscaler.kubernetes.io/scale-down-disabled"
POOL_FULL = ("NodepoolSizeReached", "Max nodepool size reached, affected nodepools: pool")


def seconds(when):
    return ((datetime.fromisoformat(when) if isinstance(when, str) else when) - START).total_seconds()


def has_ended(pod):
    return pod.get("status", {}).get("phase") in ("Succeeded", "Failed")


@dataclass
class Run:
    """From an admission to the stop that followed it, in seconds from the start."""

    nodes: list[str]
    began: float
    stopped: float | None = None
    notice: str | None = None


class TrainingSimulation(Simulation):
    def __init__(self, method="Pause", *, recycling=None, policy=None, **options):
        recycling = {"action": "Renew", "handover": method, "leadTimeSeconds": LEAD} | (recycling or {})
        super().__init__(policy={"recycling": recycling} | (policy or {}), **options)
        self.method = method
        self.store.observers.clear()
        self.kueue, self.gke = RunningKueue(self), PooledGke(self)

    @property
    def elapsed(self):
        return seconds(self.now)

    @property
    def marked_nodes(self):
        return [
            node
            for node in self.store.all(NODES)
            for metadata in [node["metadata"]]
            if any(
                "flexkeeper" in key or key == NO_SCALE_DOWN
                for key in metadata["labels"] | metadata["annotations"]
            )
        ]

    def launch(
        self, name="job", *pod_sets, annotations=None, flavors=None, kind="Job", elastic=False, **spec
    ):
        labels = {"kueue.x-k8s.io/queue-name": "flex"}
        metadata = {"name": name, "namespace": NAMESPACE, "labels": labels, "annotations": annotations or {}}
        owner = self.store.create(JOBS, {"metadata": metadata, "spec": {"suspend": True}})
        raw = builders.workload(name, *(pod_sets or [builders.pod_set(count=2)]), **spec)
        raw["metadata"]["ownerReferences"][0] |= {"uid": owner["metadata"]["uid"], "kind": kind}
        raw["metadata"]["annotations"] |= {"kueue.x-k8s.io/elastic-job": "true"} if elastic else {}
        job = RunningJob(self, self.store.create(WORKLOADS, raw))
        self.kueue.jobs[job.uid] = job
        job.flavors = flavors
        self.kueue.reserve(job)
        return job

    def grow(self, old, **counts):
        """Kueue makes a larger Workload from the running job, and finishes the old one once that has quota."""
        raw = deepcopy({key: old.raw[key] for key in ("metadata", "spec")}) | {"status": {}}
        for pod_set in raw["spec"]["podSets"]:
            pod_set["count"] = counts.get(pod_set["name"], pod_set["count"])
            for update in (
                each for each in old.check.get("podSetUpdates", ()) if each["name"] == pod_set["name"]
            ):
                spec = pod_set["template"]["spec"]
                spec["nodeSelector"] |= update["nodeSelector"]
                spec["tolerations"] = [*spec.get("tolerations", ()), *update.get("tolerations", ())]
        raw["metadata"] = {
            key: raw["metadata"][key] for key in ("namespace", "annotations", "ownerReferences")
        }
        raw["metadata"]["name"] = f"{old.name}-more"
        raw["metadata"]["annotations"]["kueue.x-k8s.io/workload-slice-replacement-for"] = old.name
        job = RunningJob(self, self.store.create(WORKLOADS, raw))
        job.runs, job.killed, old.runs = old.runs, old.killed, []
        self.kueue.jobs[job.uid] = job
        self.kueue.reserve(job)
        self.set_conditions(WORKLOADS, old.raw, condition("Finished", reason="WorkloadSliceReplaced"))
        return job

    def lose(self, node):
        self.store.delete(NODES, node)

    def set_ready(self, node, ready):
        self.set_conditions(
            NODES, self.store.get(NODES, node), condition("Ready", "True" if ready else "Unknown")
        )

    def cordon(self, node, cordoned=True):
        self.store.patch(NODES, node, {"spec": {"unschedulable": cordoned}})

    def schedule_maintenance(self, node, second):
        """None withdraws it."""
        time = second and str(int(builders.at(second).timestamp()))
        self.store.patch(NODES, node, {"metadata": {"labels": {MAINTENANCE: time}}})

    def run_to(self, second):
        assert second >= self.elapsed
        self.run(second - self.elapsed)

    def run_until(self, reached, step=0.5, limit=2 * HOUR):
        deadline = self.elapsed + limit
        while not reached():
            assert self.elapsed < deadline, list(self.kueue.jobs.values())
            self.run(step)

    def assert_nothing_held(self):
        assert self.store.all(PROVISIONING_REQUESTS) == self.store.all(POD_TEMPLATES) == []
        assert self.marked_nodes == []
        assert self.quota_status["used"]["ours"] == 0

    async def _lead(self, client):
        caches = Caches(client)
        async with asyncio.TaskGroup() as group:
            group.create_task(caches.run())
            await caches.wait_until_synced()
            await caches.catch_up()
            group.create_task(NodeReconciler(client, caches).run())
            await ClaimReconciler(client, caches).run()


class RunningJob(Job):
    def __init__(self, sim, raw):
        super().__init__(sim, raw)
        self.runs = []
        self.killed = []
        self.flavors = None
        self._updates = {}
        self.owner = raw["metadata"]["ownerReferences"][0]["name"]
        self.elastic = "kueue.x-k8s.io/elastic-job" in raw["metadata"]["annotations"]

    @property
    def pods(self):
        return [
            pod for pod in self._sim.store.all(PODS) if pod["metadata"]["name"].startswith(f"{self.owner}.")
        ]

    @property
    def live_pods(self):
        return [pod for pod in self.pods if "deletionTimestamp" not in pod["metadata"] and not has_ended(pod)]

    @property
    def nodes(self):
        return {pod["spec"].get("nodeName") for pod in self.live_pods}

    @property
    def whole(self):
        """Every pod is on a node that works."""
        nodes = [self._sim.store.get(NODES, name) for name in self.nodes]
        return self.running and all(node and holds(node, "Ready") for node in nodes)

    def update_of(self, pod_set):
        """A running job's template keeps the update of a check that has been taken away."""
        entries = self.raw["status"]["admissionChecks"]
        self._updates |= {each["name"]: each for entry in entries for each in entry.get("podSetUpdates", ())}
        return self._updates[pod_set]

    @property
    def notices(self):
        return {pod["metadata"]["annotations"].get(NOTICE) for pod in self.pods}

    @property
    def running(self):
        return bool(self.runs) and self.runs[-1].stopped is None

    @property
    def seconds_run(self):
        return sum((run.stopped or self._sim.elapsed) - run.began for run in self.runs)

    def annotate(self, annotations):
        self._sim.store.patch(JOBS, self.owner, {"metadata": {"annotations": annotations}}, self.namespace)


class RunningKueue(Kueue):
    """Also the Job controller, the scheduler and the kubelet: an admitted job has pods on its nodes."""

    def __init__(self, sim):
        super().__init__(sim)
        self.jobs = {}
        self.honours_pause = True
        self.has_quota = True
        self.tolerates_old_pods = False
        self.termination = TERMINATION
        self.cannot_place = False
        self.expects_its_nodes = True
        self.topology_aware = False
        self._pods_made = 0
        sim.store.observers[WORKLOADS].append(
            lambda old, new: sim.later(self.delay / 2, self._follow, (new or old)["metadata"]["uid"])
        )
        sim.store.observers[NODES].append(self._node_changed)

    def reserve(self, job, flavors=None, counts=None):
        if self.has_quota:
            super().reserve(job, self.jobs[job.uid].flavors, counts)
            self._place(job, delayedTopologyRequest="Pending")

    def _place(self, job, **fields):
        if self.topology_aware:
            assignments = job.raw["status"]["admission"]["podSetAssignments"]
            job.patch(
                {"status": {"admission": {"podSetAssignments": [each | fields for each in assignments]}}}
            )

    def reserve_without_the_check(self, job):
        self.reserve(job)
        job.patch({"status": {"admissionChecks": []}})

    def _react(self, job):
        if job.raw and job.raw["status"].get("admissionChecks"):
            super()._react(job)

    def admit_elsewhere(self, job):
        """On a flavor that has no check."""
        admitted = [condition("QuotaReserved"), condition("Evicted", "False"), condition("Admitted")]
        self._set(job, *admitted, admission=builders.admission(job.raw), admissionChecks=[])

    def _release(self, job, requeue):
        if job.raw and job.admitted:
            job.patch({"status": {"accumulatedPastExecutionTimeSeconds": int(self._seconds_used(job))}})
        if job.raw and requeue:
            evicted = next(each for each in job.raw["status"]["conditions"] if each["type"] == "Evicted")
            self._set(job, condition("Requeued", reason=evicted["reason"]))
        super()._release(job, requeue)

    def _seconds_used(self, job):
        status = job.raw["status"]
        since = next(c["lastTransitionTime"] for c in status["conditions"] if c["type"] == "Admitted")
        return status.get("accumulatedPastExecutionTimeSeconds", 0) + self._sim.elapsed - seconds(since)

    def _follow(self, uid):
        job = self.jobs[uid]
        over = not job.raw or holds(job.raw, "Finished") or holds(job.raw, "Evicted")
        if job.running and (over or (self.honours_pause and not job.admitted and not job.elastic)):
            self._stop(job)
        elif job.running and job.elastic and job.admitted:
            self._create_pods(job)
        elif not (job.running or over) and job.admitted and job.raw["status"]["admissionChecks"]:
            self._start(job)

    def _start(self, job):
        sim, store = self._sim, self._sim.store
        assert self.tolerates_old_pods or not any(map(self._on_a_live_node, job.pods)), (
            "its old pods are still there"
        )
        store.patch(JOBS, job.owner, {"spec": {"suspend": False}}, job.namespace)
        job.runs.append(run := Run([], sim.elapsed))
        self._create_pods(job)
        where = [{"valuesPerLevel": [{"universal": node}]} for node in run.nodes]
        self._place(job, delayedTopologyRequest="Ready", topologyAssignment={"slices": where})
        assert self.cannot_place or job.whole or not self.expects_its_nodes, "admitted without its nodes"
        if limit := job.raw["spec"].get("maximumExecutionTimeSeconds"):
            sim.later(limit - self._seconds_used(job), lambda: run.stopped or self._time_out(job))

    def _time_out(self, job):
        job.patch({"spec": {"active": False}})
        self.evict(job, "Deactivated", requeue=False)

    def _stop(self, job):
        sim, store = self._sim, self._sim.store
        job.runs[-1].stopped, job.runs[-1].notice = sim.elapsed, min(job.notices, key=bool, default=None)
        store.patch(JOBS, job.owner, {"spec": {"suspend": True}}, job.namespace)
        for pod in job.pods:
            name = pod["metadata"]["name"]
            grace_ends = builders.iso(builders.at(sim.elapsed + TERMINATION))
            store.patch(PODS, name, {"metadata": {"deletionTimestamp": grace_ends}}, job.namespace)
            sim.later(self.termination, store.delete, PODS, name, job.namespace, pod["metadata"]["uid"])

    def _create_pods(self, job):
        there = Counter(pod["metadata"]["labels"][POD_SET] for pod in job.live_pods)
        there.update({each["name"]: each["count"] for each in job.raw["status"].get("reclaimablePods", ())})
        for pod_set in job.raw["spec"]["podSets"]:
            for _ in range(pod_set["count"] - there[pod_set["name"]]):
                self._create_pod(job, pod_set["name"])
        self._schedule(job)

    def replace_pod(self, job, pod):
        """After an eviction. The scheduler takes a moment over the new one."""
        self._sim.store.delete(PODS, pod["metadata"]["name"], job.namespace)
        self._create_pod(job, pod["metadata"]["labels"][POD_SET])
        self._sim.later(self.delay, self._schedule, job)

    def _create_pod(self, job, pod_set):
        self._pods_made += 1
        update = job.update_of(pod_set)
        metadata = {
            "name": f"{job.owner}.{self._pods_made}",
            "namespace": job.namespace,
            "labels": {POD_SET: pod_set} | update.get("labels", {}),
            "annotations": {"kueue.x-k8s.io/workload": job.name} | update.get("annotations", {}),
            "ownerReferences": job.raw["metadata"]["ownerReferences"],
        }
        self._sim.store.create(PODS, {"metadata": metadata, "spec": {"nodeName": None}})

    def _schedule(self, job):
        sim, store = self._sim, self._sim.store
        if not (job.running and self._has_updates(job)) or self.cannot_place:
            return
        for pod in (pod for pod in job.live_pods if not pod["spec"].get("nodeName")):
            update = job.update_of(pod["metadata"]["labels"][POD_SET])
            selector = update.get("nodeSelector", {})
            if request := update.get("annotations", {}).get(CONSUME):
                selector = {REQUEST_LABEL: sim.gke.label_of(job.namespace, request)}
            busy = Counter(each["spec"].get("nodeName") for each in job.live_pods)
            for node in store.all(NODES):
                name = node["metadata"]["name"]
                if (
                    busy[name] < sim.gke.pods_per_node
                    and not node["spec"].get("unschedulable")
                    and holds(node, "Ready")
                    and selector.items() <= node["metadata"]["labels"].items()
                ):
                    ready = condition("Ready") | {"lastTransitionTime": builders.iso(sim.now)}
                    bound = {
                        "spec": {"nodeName": name},
                        "status": {"phase": "Running", "conditions": [ready]},
                    }
                    store.patch(PODS, pod["metadata"]["name"], bound, job.namespace)
                    job.runs[-1].nodes.append(name)
                    break

    def _has_updates(self, job):
        return job.raw and job.admitted and not holds(job.raw, "Evicted")

    def _on_a_live_node(self, pod):
        node = self._sim.store.get(NODES, pod["spec"].get("nodeName"))
        return node is not None and holds(node, "Ready")

    def _node_changed(self, old, new):
        for job in (each for each in self.jobs.values() if each.runs):
            for pod in job.pods if new is None else ():
                if pod["spec"].get("nodeName") == old["metadata"]["name"]:
                    self._sim.store.delete(PODS, pod["metadata"]["name"], job.namespace)
                    if pod.get("status", {}).get("phase") != "Succeeded":
                        job.killed.append(old["metadata"]["name"])
                        if (
                            job.running
                            and self._has_updates(job)
                            and "deletionTimestamp" not in pod["metadata"]
                        ):
                            self._create_pod(job, pod["metadata"]["labels"][POD_SET])
            self._sim.later(self.delay, self._schedule, job)


class PooledGke(Gke):
    """Serves a request after a minute if there is stock, and takes away nodes that stand idle."""

    UNNEEDED_SECONDS = 600

    def __init__(self, sim):
        super().__init__(sim, None)
        self.wait = lambda: WAIT - 1
        self.in_stock = True
        self.max_nodes = 1000
        self.when_full = POOL_FULL
        self._touched = {}
        sim.store.observers[NODES].append(lambda _, new: new and self._touch(new["metadata"]["name"]))
        sim.store.observers[PODS].append(lambda old, new: new or self._touch(old["spec"].get("nodeName")))

    @property
    def nodes(self):
        return {node["metadata"]["name"] for node in self._sim.store.all(NODES)}

    def label_of(self, namespace, name):
        return self._label({"metadata": {"namespace": namespace, "name": name}})

    def restock(self):
        self.in_stock = True
        for request in self.accepted:
            self.provision(request)

    def provision(self, request, life=None):
        if self.in_stock:
            self.deliver(request, life)

    def deliver(self, request, life=None):
        super().provision(request, life)
        room = {"cpu": "64", "pods": "110", "nvidia.com/gpu": "8", "google.com/tpu": "4"}
        for node in self._sim.store.all(NODES):
            self._sim.store.patch(NODES, node["metadata"]["name"], {"status": {"allocatable": room}})

    def _answer(self, request):
        if len(self._sim.store.all(NODES)) + self.nodes_for(request) > self.max_nodes:
            self.fail(request, *self.when_full)
        else:
            super()._answer(request)

    def _touch(self, name):
        self._touched[name] = self._sim.elapsed
        self._sim.later(self.UNNEEDED_SECONDS + 1, self._scale_down, name, self._sim.elapsed)

    def _scale_down(self, name, idle_since):
        store = self._sim.store
        node = store.get(NODES, name)
        busy = any(pod["spec"].get("nodeName") == name and not has_ended(pod) for pod in store.all(PODS))
        pinned = node and NO_SCALE_DOWN in node["metadata"]["annotations"]
        if self._touched[name] == idle_since and not (busy or pinned):
            store.delete(NODES, name)
