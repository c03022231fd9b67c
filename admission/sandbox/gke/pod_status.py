"""Build the parts of a pod's status that a kubelet writes. All containers of a pod share one state."""

from dataclasses import dataclass

from admission.sandbox.gke import wire
from admission.sandbox.gke.wire import Json

_SIGKILL_EXIT = 137
_READINESS = ("ContainersReady", "Ready")
_NO_DEVICES = (
    "Pod was rejected: Allocate failed due to no healthy devices present; "
    f"cannot allocate unhealthy devices {wire.GPU}, which is unexpected"
)


@dataclass(frozen=True, slots=True)
class Exit:
    code: int
    message: str | None = None
    """What the container wrote to its termination log."""


def container_of(pod: Json) -> Json:
    return next(iter(pod["status"].get("containerStatuses") or ()), {})


def running(pod: Json, now: float) -> Json:
    stamp, before = wire.format_time(now), container_of(pod)
    kinds = ("PodReadyToStartContainers", "Initialized", *_READINESS)
    restarts = before.get("restartCount", 0) + bool(before.get("lastState"))
    return {
        "phase": "Running",
        "startTime": pod["status"].get("startTime", stamp),
        "conditions": _conditions(pod, [{"type": kind, "status": "True"} for kind in kinds], now),
        "containerStatuses": _containers(pod, {"running": {"startedAt": stamp}}, restartCount=restarts),
    }


def readiness(pod: Json, ready: bool, now: float) -> Json:
    return {"conditions": _conditions(pod, [{"type": "Ready", "status": str(ready)}], now)}


def exited(pod: Json, exit_: Exit, now: float, *also: Json) -> Json:
    reason = "PodFailed" if exit_.code else "PodCompleted"
    return {
        "phase": "Failed" if exit_.code else "Succeeded",
        "conditions": _conditions(pod, [*_not_ready(reason), *also], now),
        "containerStatuses": _containers(pod, _terminated(pod, exit_, now)),
    }


def backing_off(pod: Json, exit_: Exit, now: float) -> Json:
    """Describe a pod whose containers have failed, and will be restarted in place."""
    message = f"back-off restarting failed container in pod {pod['metadata']['name']}"
    waiting = {"waiting": {"reason": "CrashLoopBackOff", "message": message}}
    return {
        "conditions": _conditions(pod, _not_ready("ContainersNotReady"), now),
        "containerStatuses": _containers(pod, waiting, lastState=_terminated(pod, exit_, now)),
    }


def pulling(pod: Json, image: str, now: float) -> Json:
    waiting = {"waiting": {"reason": "ImagePullBackOff", "message": f'Back-off pulling image "{image}"'}}
    return {
        "startTime": wire.format_time(now),
        "conditions": _conditions(pod, _not_ready("ContainersNotReady"), now),
        "containerStatuses": _containers(pod, waiting),
    }


def refused(now: float) -> Json:
    return {
        "phase": "Failed",
        "startTime": wire.format_time(now),
        "reason": "UnexpectedAdmissionError",
        "message": _NO_DEVICES,
    }


def killed(pod: Json, now: float) -> Json:
    message = "Pod was terminated in response to imminent node shutdown."
    disruption = {
        "type": "DisruptionTarget",
        "status": "True",
        "reason": "TerminationByKubelet",
        "message": message,
    }
    return exited(pod, Exit(_SIGKILL_EXIT), now, disruption) | {"reason": "Terminated", "message": message}


def _terminated(pod: Json, exit_: Exit, now: float) -> Json:
    before = container_of(pod)
    started = before.get("state", {}).get("running", {}).get("startedAt")
    if started is None and before.get("lastState"):
        # It was waiting to be restarted, so its last exit stands.
        return dict(before["lastState"])
    state = {
        "exitCode": exit_.code,
        "reason": "Error" if exit_.code else "Completed",
        "message": exit_.message,
        "startedAt": started,
        "finishedAt": wire.format_time(now),
    }
    return {"terminated": state}


def _not_ready(reason: str) -> list[Json]:
    return [{"type": kind, "status": "False", "reason": reason} for kind in _READINESS]


def _conditions(pod: Json, changed: list[Json], now: float) -> list[Json]:
    conditions = {each["type"]: each for each in pod["status"].get("conditions") or []}
    for each in changed:
        before = conditions.get(each["type"], {})
        since = before.get("lastTransitionTime") if before.get("status") == each["status"] else None
        conditions[each["type"]] = {**each, "lastTransitionTime": since or wire.format_time(now)}
    return list(conditions.values())


def _containers(pod: Json, state: Json, **changed: object) -> list[Json]:
    before = container_of(pod)
    return [
        {
            "name": container["name"],
            "image": container["image"],
            "imageID": "",
            "ready": "running" in state,
            "started": "running" in state,
            "restartCount": before.get("restartCount", 0),
            "lastState": before.get("lastState", {}),
            "state": state,
            **changed,
        }
        for container in pod["spec"]["containers"]
    ]
