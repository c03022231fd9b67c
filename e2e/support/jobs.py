"""Builders that make a test job in one line."""

from admission.sandbox.gke import RUN_SECONDS

L4 = {"cloud.google.com/gke-accelerator": "nvidia-l4"}
H100 = {"cloud.google.com/gke-accelerator": "nvidia-h100-80gb"}
DURATION = "provreq.kueue.x-k8s.io/maxRunDurationSeconds"
CONSUME = "autoscaling.x-k8s.io/consume-provisioning-request"
MAX_EXECUTION = "kueue.x-k8s.io/max-exec-time-seconds"


def pod(*, gpus=1, selector=L4, cpu="100m", seconds=None, annotations=None, limits=None, **spec):
    """A pod template. It runs for `seconds`, or until the test ends it."""
    resources = {
        "requests": {"cpu": cpu},
        "limits": ({"nvidia.com/gpu": gpus} if gpus else {}) | (limits or {}),
    }
    in_use = {} if seconds is None else {RUN_SECONDS: str(seconds)}
    return {
        "metadata": {"annotations": in_use | (annotations or {})},
        "spec": {
            "restartPolicy": "Never",
            "nodeSelector": selector,
            "containers": [{"name": "main", "image": "busybox", "resources": resources}],
            **spec,
        },
    }


def cpu_pod(**options):
    return pod(**{"gpus": 0, "selector": {}} | options)


def job(name, template=None, *, pods=1, annotations=None, labels=None, **spec):
    return {
        "kind": "Job",
        "metadata": {"name": name, "annotations": annotations or {}, "labels": labels or {}},
        "spec": {"suspend": True, **_job_spec(template or pod(), pods), **spec},
    }


def role(name, template=None, *, pods=1, replicas=1):
    return {"name": name, "replicas": replicas, "template": {"spec": _job_spec(template or pod(), pods)}}


def jobset(name, *roles, annotations=None, labels=None, **spec):
    return {
        "kind": "JobSet",
        "metadata": {"name": name, "annotations": annotations or {}, "labels": labels or {}},
        "spec": {"suspend": True, "replicatedJobs": list(roles), **spec},
    }


def workload(name, *templates, pods=1, annotations=None, **spec):
    """A bare Workload, as any other kind of job would have. It gets capacity, but no pods."""
    pod_sets = [
        {"name": f"set-{n}", "count": pods, "template": template}
        for n, template in enumerate(templates or [pod()])
    ]
    return {
        "kind": "Workload",
        "metadata": {"name": name, "annotations": annotations or {}},
        "spec": {"queueName": "flex", "podSets": pod_sets, **spec},
    }


def bare(name, annotations, **labels):
    template = pod(annotations=annotations)
    return template | {"kind": "Pod", "metadata": template["metadata"] | {"name": name, "labels": labels}}


def replicated(kind, replicas, *, name="serve", on_object=None, on_template=None):
    template = pod(annotations=on_template, restartPolicy="Always", terminationGracePeriodSeconds=0)
    template["metadata"]["labels"] = {"app": "serve"}
    spec = {"replicas": replicas, "selector": {"matchLabels": {"app": "serve"}}, "template": template}
    spec |= {"podManagementPolicy": "Parallel"} if kind == "StatefulSet" else {}
    return {"kind": kind, "metadata": {"name": name, "annotations": on_object or {}}, "spec": spec}


def _job_spec(template, pods):
    return {"parallelism": pods, "completions": pods, "backoffLimit": 0, "template": template}
