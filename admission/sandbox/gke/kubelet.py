"""A kubelet for the simulated nodes. It runs nothing, but reports on pods as a real one does.

A deleted pod reaches a terminal phase before it is removed, which the Job controller relies on.
"""

import math
import time
from collections.abc import Callable

from admission.kube.client import KubeClient
from admission.kube.informer import Informer, Key, key_of
from admission.kube.resources import PODS
from admission.kube.workqueue import WorkQueue
from admission.sandbox.gke import wire
from admission.sandbox.gke.compute import Compute
from admission.sandbox.gke.record import KilledPod
from admission.sandbox.gke.snapshot import annotation, condition, is_deleted, is_finished
from admission.sandbox.gke.wire import Json

_SIGKILL_EXIT = 137
_SIGTERM_EXIT = 143


class Kubelet:
    def __init__(
        self, client: KubeClient, pods: Informer[Json], nodes: Informer[Json], compute: Callable[[], Compute]
    ) -> None:
        self.queue: WorkQueue[Key] = WorkQueue("kubelet")
        self._client = client
        self._pods = pods
        self._compute = compute
        # By pod UID.
        self._started_at: dict[str, float] = {}
        self._deleted_at: dict[str, float] = {}
        self._exit_codes: dict[str, int] = {}
        self._by_node = pods.index(lambda pod: [pod["spec"].get("nodeName")])
        pods.on_change(self._pod_changed)
        nodes.on_change(self._node_changed)

    def finish(self, pod: Json, exit_code: int) -> None:
        self._exit_codes[pod["metadata"]["uid"]] = exit_code
        self.queue.add(key_of(pod))

    async def reconcile(self, key: Key) -> float | None:
        namespace, name = key
        pod = self._pods.get(name, namespace)
        if pod is None or not runs_here(pod):
            return None
        uid, node, now, compute = (
            pod["metadata"]["uid"],
            pod["spec"]["nodeName"],
            time.time(),
            self._compute(),
        )
        vm = compute.vms.get(node)
        ready = condition(pod, "Ready").get("status") == "True"

        if vm and compute.is_silent(vm):
            # The node lifecycle controller's doing. The kubelet says nothing, so a deleted pod stays.
            if ready:
                await self._report(pod, _readiness(pod, False, now))
        elif is_finished(pod):
            # A grace period of zero means that only finalizers keep the pod.
            if is_deleted(pod) and pod["metadata"].get("deletionGracePeriodSeconds"):
                await self._client.delete(PODS, name, namespace, uid=uid, grace_seconds=0)
        elif vm is None or self._started_at.get(uid, now) < vm.restarted_at:
            await self._report(pod, _killed(pod, now))
            if node in compute.ever_started:
                compute.record.killed_pods.append(KilledPod(namespace, name, node, now))
        elif is_deleted(pod):
            grace = pod["metadata"].get("deletionGracePeriodSeconds", 0)
            left = (
                self._deleted_at.setdefault(uid, now)
                + min(grace, compute.settings.pod_termination_seconds)
                - now
            )
            if left > 0:
                return left
            await self._report(pod, _exited(pod, _SIGTERM_EXIT, now))
        elif pod["status"]["phase"] != "Running":
            self._started_at[uid] = now
            await self._report(pod, _running(pod, now))
        elif not ready:
            await self._report(pod, _readiness(pod, True, now))
        else:
            return await self._run(pod, now)
        return None

    async def _run(self, pod: Json, now: float) -> float | None:
        uid, text = pod["metadata"]["uid"], annotation(pod, wire.RUN_SECONDS)
        if uid in self._exit_codes:
            await self._report(pod, _exited(pod, self._exit_codes[uid], now))
        elif text is None:
            return None
        elif (seconds := _seconds(text)) is None:
            message = f"{wire.RUN_SECONDS} must be a number of seconds, not {text!r}"
            await self._report(pod, _exited(pod, 1, now) | {"message": message})
        elif (left := self._started_at.setdefault(uid, now) + seconds - now) > 0:
            return left
        else:
            await self._report(pod, _exited(pod, 0, now))
        return None

    async def _report(self, pod: Json, status: Json) -> None:
        namespace, name = key_of(pod)
        patch = {"metadata": {"resourceVersion": pod["metadata"]["resourceVersion"]}, "status": status}
        self._pods.absorb(await self._client.patch(PODS, name, patch, namespace, subresource="status"))

    def _pod_changed(self, old: Json | None, new: Json | None) -> None:
        if old and (new is None or new["metadata"]["uid"] != old["metadata"]["uid"]):
            for memory in (self._started_at, self._deleted_at, self._exit_codes):
                memory.pop(old["metadata"]["uid"], None)
        if new and runs_here(new):
            self.queue.add(key_of(new))

    def _node_changed(self, old: Json | None, new: Json | None) -> None:
        if old and (new is None or condition(old, "Ready") != condition(new, "Ready")):
            for pod in self._by_node[old["metadata"]["name"]]:
                self.queue.add(key_of(pod))


def runs_here(pod: Json) -> bool:
    return str(pod["spec"].get("nodeName")).startswith(wire.NODE_PREFIX)


def _seconds(text: str) -> float | None:
    try:
        seconds = float(text)
    except ValueError:
        return None
    return seconds if 0 <= seconds < math.inf else None


def _running(pod: Json, now: float) -> Json:
    stamp = wire.format_time(now)
    ready = [
        {"type": kind, "status": "True"}
        for kind in ("PodReadyToStartContainers", "Initialized", "ContainersReady", "Ready")
    ]
    return {
        "phase": "Running",
        "startTime": stamp,
        "conditions": _conditions(pod, ready, now),
        "containerStatuses": _containers(pod, {"running": {"startedAt": stamp}}),
    }


def _readiness(pod: Json, ready: bool, now: float) -> Json:
    return {"conditions": _conditions(pod, [{"type": "Ready", "status": str(ready)}], now)}


def _exited(pod: Json, exit_code: int, now: float, *also: Json) -> Json:
    reason = "PodFailed" if exit_code else "PodCompleted"
    stopped = [{"type": kind, "status": "False", "reason": reason} for kind in ("ContainersReady", "Ready")]
    state = {
        "exitCode": exit_code,
        "reason": "Error" if exit_code else "Completed",
        "startedAt": pod["status"].get("startTime"),
        "finishedAt": wire.format_time(now),
    }
    return {
        "phase": "Failed" if exit_code else "Succeeded",
        "conditions": _conditions(pod, [*stopped, *also], now),
        "containerStatuses": _containers(pod, {"terminated": state}),
    }


def _killed(pod: Json, now: float) -> Json:
    message = "Pod was terminated in response to imminent node shutdown."
    disruption = {
        "type": "DisruptionTarget",
        "status": "True",
        "reason": "TerminationByKubelet",
        "message": message,
    }
    return _exited(pod, _SIGKILL_EXIT, now, disruption) | {"reason": "Terminated", "message": message}


def _conditions(pod: Json, changed: list[Json], now: float) -> list[Json]:
    conditions = {each["type"]: each for each in pod["status"].get("conditions") or []}
    for each in changed:
        conditions[each["type"]] = {**each, "lastTransitionTime": wire.format_time(now)}
    return list(conditions.values())


def _containers(pod: Json, state: Json) -> list[Json]:
    running = "running" in state
    return [
        {
            "name": container["name"],
            "image": container["image"],
            "imageID": "",
            "ready": running,
            "started": running,
            "restartCount": 0,
            "state": state,
        }
        for container in pod["spec"]["containers"]
    ]
