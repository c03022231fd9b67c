"""Which new pods the API server refuses under node isolation. e2e/test_helm.py turns it on under running jobs."""

from admission.api import names
from admission.cli.doctor.isolation import would_be_refused
from admission.kube import resources as r
from admission.preflight.isolation import EXEMPT, EXEMPTION_LABEL, is_refused
from e2e.support.isolation import (
    DAEMON_SET_CONTROLLER,
    EVERYTHING,
    OF_A_DAEMON_SET,
    SERVICE_ACCOUNTS,
    guest,
    refuses,
)
from e2e.support.tpus import multislice, running_whole

QUEUED, CAPACITY = names.QUEUED_LABEL, names.CAPACITY_LABEL
TOLERATES = {"tolerations": [{"key": QUEUED, "value": "true", "effect": "NoSchedule"}]}
CONSUMES = {names.CONSUME_ANNOTATION: "mine", names.CLASS_ANNOTATION: names.QUEUED_CLASS}
CONSUMES_BY_OLD_PREFIX = {
    f"cluster-autoscaler.kubernetes.io/{k.split('/')[1]}": v for k, v in CONSUMES.items()
}


def term(key, operator, *values):
    return {"matchExpressions": [{"key": key, "operator": operator, "values": list(values)}]}


def requires(*terms):
    required = {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": list(terms)}}
    return {"affinity": {"nodeAffinity": required}}


def prefers(preference):
    preferred = {"preferredDuringSchedulingIgnoredDuringExecution": [{"weight": 1, "preference": preference}]}
    return {"affinity": {"nodeAffinity": preferred}}


async def test_only_its_own_namespace_and_the_system_reach_a_jobs_nodes(world):
    await world.queue()
    await world.submit(multislice("train", 2))
    await running_whole(world, "train", 2)
    running = (await world.list(r.PODS))[0]
    selector, node = running["spec"]["nodeSelector"], running["spec"]["nodeName"]
    other = await world.add_namespace(f"{world.name}-other")
    await world.until(lambda: world.client.find(SERVICE_ACCOUNTS, "default", other))
    no_queued = term(QUEUED, "DoesNotExist")
    refused = [
        guest({"nodeSelector": selector} | TOLERATES),
        guest({"nodeSelector": {CAPACITY: selector[CAPACITY]}}),
        guest(requires(term(CAPACITY, "Exists"))),
        guest(prefers(term(CAPACITY, "Exists"))),
        guest(TOLERATES),
        guest({"tolerations": [{"key": QUEUED, "operator": "Exists"}]}),
        guest(EVERYTHING),
        guest({"tolerations": [{"operator": "Exists", "effect": "NoSchedule"}]}),
        guest({"nodeName": node}),
        guest(TOLERATES | {"nodeSelector": {names.REQUEST_NODE_LABEL: "theirs"}}),
        guest(TOLERATES | {"nodeSelector": {"cloud.google.com/gke-spot": "false"}}),
        guest(TOLERATES | requires(no_queued, term("disk", "Exists"))),
        guest(TOLERATES | requires(term(QUEUED, "NotIn", "false"))),
        guest(TOLERATES | prefers(no_queued)),
        guest(TOLERATES | {"schedulingGates": [{"name": "example.com/mine"}]}),
        guest(
            TOLERATES, annotations=CONSUMES | {names.CLASS_ANNOTATION: "check-capacity.autoscaling.x-k8s.io"}
        ),
    ]
    admitted = [
        guest({}),
        guest(requires(term(CAPACITY, "DoesNotExist"))),
        guest({"tolerations": [{"key": "nvidia.com/gpu", "operator": "Exists"}]}),
        guest({"tolerations": [{"operator": "Exists", "effect": "NoExecute"}]}),
        guest({"tolerations": [{"key": QUEUED, "value": "false"}]}),
        guest(EVERYTHING, annotations=CONSUMES),
        guest(TOLERATES, annotations=CONSUMES_BY_OLD_PREFIX),
        guest(TOLERATES | {"nodeSelector": selector | {names.NAMESPACE_LABEL: other}}),
        guest(TOLERATES | {"schedulingGates": [{"name": "kueue.x-k8s.io/admission"}]}),
        guest(EVERYTHING | requires(no_queued)),
        guest({"nodeName": node} | requires(term(QUEUED, "NotIn", "true"))),
        guest(EVERYTHING | {"nodeSelector": {"cloud.google.com/gke-spot": "true"}}),
        guest(EVERYTHING | {"nodeSelector": {names.RESERVATION_LABEL: "mine"}}),
        guest(EVERYTHING | {"priorityClassName": "system-node-critical"}),
    ]

    for expected, pods in ((True, refused), (False, admitted)):
        for pod in pods:
            assert (await refuses(world.client, other, pod), is_refused(pod, other)) == (expected,) * 2, pod

    anywhere, daemon = guest(EVERYTHING), guest(EVERYTHING, **OF_A_DAEMON_SET)
    assert not await refuses(world.client, world.name, guest({"nodeSelector": selector} | TOLERATES))
    assert not would_be_refused(running)
    assert not await refuses(world.client, "kube-system", anywhere)
    assert not await refuses(world.client, other, daemon, DAEMON_SET_CONTROLLER)
    await world.kubectl("create", "rolebinding", "tenant", "--clusterrole=edit", "--user=tenant")
    assert await refuses(world.client, world.name, daemon, "tenant")

    await world.kubectl("label", "namespace", other, f"{EXEMPTION_LABEL}={EXEMPT}")

    async def exempt():
        return not await refuses(world.client, other, anywhere)

    await world.until(exempt)
