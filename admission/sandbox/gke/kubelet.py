"""A kubelet for the simulated nodes. It runs nothing, but reports on pods as a real one does.

A deleted pod reaches a terminal phase before it is removed, which the Job controller relies on.
"""

import math
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from admission.kube.client import KubeClient
from admission.kube.informer import Informer, Key, key_of
from admission.kube.resources import PODS
from admission.kube.workqueue import WorkQueue
from admission.sandbox.gke import pod_status, wire
from admission.sandbox.gke.compute import Compute, Sickness, Vm
from admission.sandbox.gke.pod_status import Exit
from admission.sandbox.gke.record import KilledPod
from admission.sandbox.gke.snapshot import annotation, condition, is_deleted, is_finished, job_of
from admission.sandbox.gke.wire import Json

_SIGTERM_EXIT = 143
# A CUDA error aborts the process. Its peers, and a job's own bug, raise an exception.
_ABORTED, _RAISED = Exit(134), Exit(1)
_RANKS = ("batch.kubernetes.io/job-completion-index", "jobset.sigs.k8s.io/job-index")
_MOST_DOUBLINGS = 5


@dataclass(slots=True)
class _Run:
    """What the kubelet remembers of a pod."""

    started_at: float | None = None
    deleted_at: float | None = None
    restart_at: float = 0
    # An end for good, and a failure after which the restart policy applies.
    finish: Exit | None = None
    crash: Exit | None = None
    # When it fails because a peer has.
    follows_at: float = math.inf


class Kubelet:
    def __init__(
        self, client: KubeClient, pods: Informer[Json], nodes: Informer[Json], compute: Callable[[], Compute]
    ) -> None:
        self.queue: WorkQueue[Key] = WorkQueue("kubelet")
        self._client = client
        self._pods = pods
        self._compute = compute
        # By pod UID.
        self._runs: dict[str, _Run] = {}
        self._by_node = pods.index(lambda pod: [pod["spec"].get("nodeName")])
        self._by_job = pods.index(lambda pod: [job_of(pod)])
        pods.on_change(self._pod_changed)
        nodes.on_change(self._node_changed)

    def finish(self, pod: Json, exit_code: int) -> None:
        self._run_of(pod).finish = Exit(exit_code)
        self.queue.add(key_of(pod))

    def crash(self, node: str, exit_: Exit) -> None:
        for pod in self._by_node[node]:
            if _is_running(pod):
                self._run_of(pod).crash = exit_
                self.queue.add(key_of(pod))

    def wake(self) -> None:
        """Look at every pod again, as a fault has been staged or ended."""
        self._wake(self._pods.values())

    async def reconcile(self, key: Key) -> float | None:
        namespace, name = key
        pod = self._pods.get(name, namespace)
        if pod is None or not runs_here(pod):
            return None
        run, node, now, compute = self._run_of(pod), pod["spec"]["nodeName"], time.time(), self._compute()
        vm = compute.vms.get(node)
        ready = condition(pod, "Ready").get("status") == "True"

        if vm and compute.is_silent(vm):
            # The node lifecycle controller's doing. The kubelet says nothing, so a deleted pod stays.
            if ready:
                await self._report(pod, pod_status.readiness(pod, False, now))
        elif is_finished(pod):
            # A grace period of zero means that only finalizers keep the pod.
            if is_deleted(pod) and pod["metadata"].get("deletionGracePeriodSeconds"):
                await self._client.delete(PODS, name, namespace, uid=pod["metadata"]["uid"], grace_seconds=0)
        elif vm is None or (run.started_at or now) < vm.restarted_at:
            await self._report(pod, pod_status.killed(pod, now))
            if node in compute.ever_started:
                compute.record.killed_pods.append(KilledPod(namespace, name, node, now))
        elif is_deleted(pod):
            if vm.sickness is Sickness.HANGS_PODS:
                return None
            grace = pod["metadata"].get("deletionGracePeriodSeconds", 0)
            run.deleted_at = run.deleted_at or now
            if (left := run.deleted_at + min(grace, compute.settings.pod_termination_seconds) - now) > 0:
                return left
            await self._report(pod, pod_status.exited(pod, Exit(_SIGTERM_EXIT), now))
        elif not _is_running(pod):
            return await self._start(pod, vm, now)
        elif not ready:
            await self._report(pod, pod_status.readiness(pod, True, now))
        else:
            return await self._keep_running(pod, vm, now)
        return None

    async def _start(self, pod: Json, vm: Vm, now: float) -> float | None:
        run, container = self._run_of(pod), pod_status.container_of(pod)
        if vm.sickness is Sickness.REFUSES_PODS and not container:
            await self._report(pod, pod_status.refused(now))
        elif image := _missing_image(pod):
            if run.finish:
                await self._report(pod, pod_status.exited(pod, run.finish, now))
            elif not container:
                await self._report(pod, pod_status.pulling(pod, image, now))
        elif run.restart_at > now:
            return run.restart_at - now
        else:
            run.started_at, run.crash, run.follows_at = now, None, math.inf
            await self._report(pod, pod_status.running(pod, now))
        return None

    async def _keep_running(self, pod: Json, vm: Vm, now: float) -> float | None:
        run, text = self._run_of(pod), annotation(pod, wire.RUN_SECONDS)
        started = run.started_at = run.started_at or now
        seconds = math.inf if text is None else _seconds(text)
        fault = self._fault_of(pod, vm)
        fails_at = started + self._compute().settings.crash_seconds if fault else math.inf
        if run.finish:
            await self._report(pod, pod_status.exited(pod, run.finish, now))
        elif seconds is None:
            message = f"{wire.RUN_SECONDS} must be a number of seconds, not {text!r}"
            await self._report(pod, pod_status.exited(pod, _RAISED, now) | {"message": message})
        elif now >= started + seconds:
            await self._report(pod, pod_status.exited(pod, Exit(0), now))
        elif first := run.crash or (fault if now >= fails_at else None):
            await self._fail(pod, first, now)
            self._take_down_peers(pod, now)
        elif now >= run.follows_at:
            await self._fail(pod, _RAISED, now)
        elif (due := min(started + seconds, fails_at, run.follows_at)) < math.inf:
            return due - now
        return None

    def _fault_of(self, pod: Json, vm: Vm) -> Exit | None:
        if vm.sickness is Sickness.CRASHES_PODS:
            return _ABORTED
        leads = vm.ends_at and all(annotation(pod, rank) in (None, "0") for rank in _RANKS)
        return _RAISED if leads and job_of(pod) in self._compute().buggy_jobs else None

    async def _fail(self, pod: Json, exit_: Exit, now: float) -> None:
        if pod["spec"].get("restartPolicy") == "Never":
            await self._report(pod, pod_status.exited(pod, exit_, now))
            return
        settings, restarts = self._compute().settings, pod_status.container_of(pod)["restartCount"]
        delay = settings.real(settings.restart_backoff_seconds) * 2 ** min(restarts, _MOST_DOUBLINGS)
        self._run_of(pod).restart_at = now + delay
        await self._report(pod, pod_status.backing_off(pod, exit_, now))

    def _take_down_peers(self, pod: Json, now: float) -> None:
        """Have the job's other running pods fail a little later, as a collective operation would."""
        compute, job = self._compute(), job_of(pod)
        for peer in self._by_job[job] if job else ():
            if _is_running(peer) and key_of(peer) != key_of(pod):
                run = self._run_of(peer)
                run.follows_at = min(run.follows_at, now + compute.settings.peer_crash_seconds)
                self.queue.add(key_of(peer))

    def _run_of(self, pod: Json) -> _Run:
        return self._runs.setdefault(pod["metadata"]["uid"], _Run())

    async def _report(self, pod: Json, status: Json) -> None:
        namespace, name = key_of(pod)
        patch = {"metadata": {"resourceVersion": pod["metadata"]["resourceVersion"]}, "status": status}
        self._pods.absorb(await self._client.patch(PODS, name, patch, namespace, subresource="status"))

    def _wake(self, pods: Iterable[Json]) -> None:
        for pod in filter(runs_here, pods):
            self.queue.add(key_of(pod))

    def _pod_changed(self, old: Json | None, new: Json | None) -> None:
        if old and (new is None or new["metadata"]["uid"] != old["metadata"]["uid"]):
            self._runs.pop(old["metadata"]["uid"], None)
        if new:
            self._wake([new])

    def _node_changed(self, old: Json | None, new: Json | None) -> None:
        if old and (new is None or condition(old, "Ready") != condition(new, "Ready")):
            self._wake(self._by_node[old["metadata"]["name"]])


def runs_here(pod: Json) -> bool:
    return str(pod["spec"].get("nodeName")).startswith(wire.NODE_PREFIX)


def _is_running(pod: Json) -> bool:
    # A test may have written the phase by hand, without any container.
    waiting = "waiting" in pod_status.container_of(pod).get("state", {})
    return pod["status"]["phase"] == "Running" and not waiting


def _missing_image(pod: Json) -> str | None:
    images: Iterable[str] = (container["image"] for container in pod["spec"]["containers"])
    return next((image for image in images if image.partition("/")[0].endswith(".invalid")), None)


def _seconds(text: str) -> float | None:
    try:
        seconds = float(text)
    except ValueError:
        return None
    return seconds if 0 <= seconds < math.inf else None
