"""Each rule on the job that breaks it, and on the nearest job that does not."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from admission.accelerators.catalogue import Catalogue
from admission.api import names, workload
from admission.api.compute_class import ComputeClassSpec
from admission.api.failure_policy import Fatal
from admission.api.names import SourceName
from admission.api.policy import PolicySpec
from admission.api.tpu import TpuGeneration
from admission.demand.errors import RejectedError
from admission.demand.templates import read_template
from admission.preflight import RULES, JobFacts, PodSet, Subject, check, compute_class, labels
from admission.preflight.subject import REQUIRED, Number

CATALOGUE = Catalogue()
V4, V5P, V6E = "tpu-v4-podslice", "tpu-v5p-slice", "tpu-v6e-slice"
DURATION = "provreq.kueue.x-k8s.io/maxRunDurationSeconds"
STRATEGY = "provreq.kueue.x-k8s.io/capacitySearchStrategy"
H100 = {names.GPU_LABEL: "nvidia-h100-80gb"}
CLAIMS = {"resourceClaims": [{"name": "devices", "resourceClaimTemplateName": "devices"}]}


def pods(limits, count=1, replicas=None, *, name="w", select=None, facts=None, metadata=None, env=(), **spec):
    container = {"resources": {"limits": limits}, "env": [{"name": variable} for variable in env]}
    body = {"metadata": metadata, "spec": {"containers": [container], "nodeSelector": select, **spec}}
    template = read_template(workload.PodSet(name=name, template=body))
    return PodSet(name, count, replicas, template, facts or JobFacts())


def gpus(count=1, chips=8, **options):
    return pods({"nvidia.com/gpu": chips}, count, **options)


def tpus(topology="4x4", count=4, replicas=None, *, on=V6E, chips=4, select=None, **options):
    select = {names.TPU_LABEL: on, names.TPU_TOPOLOGY_LABEL: topology} | (select or {})
    return pods({names.TPU_RESOURCE: chips}, count, replicas, select=select, **options)


def slices(each=4, *, completions=None, backoff=0, exclusive=names.POOL_LABEL, mode="Indexed", **options):
    facts = JobFacts(each, completions or each, backoff, mode, exclusive)
    return tpus(count=2 * each, replicas=2, facts=facts, **options)


def job(*pod_sets, annotations=None, source=SourceName.QUEUED, **options):
    return Subject(pod_sets or [gpus()], annotations or {}, source, name="train", **options)


def term(*operators, name="train", **fields):
    tests = [{"key": names.JOBSET_LABEL, "operator": operator, "values": [name]} for operator in operators]
    return {"labelSelector": {"matchExpressions": tests}, "topologyKey": labels.GROUP} | fields


def grouped(repel, attract=None):
    affinity = {"podAffinity": {REQUIRED: [attract or term("In")]}, "podAntiAffinity": {REQUIRED: [repel]}}
    return job(slices(select={labels.GROUP_SIZE: "2"}, affinity=affinity), source=None)


def two_cubes(topology):
    return tpus(
        topology, 32, 1, on="tpu7x", metadata={"annotations": {names.SLICE_TOPOLOGY_ANNOTATION: "4x4x8"}}
    )


def either(label, *values):
    terms = [{"matchExpressions": [{"key": label, "operator": "In", "values": values}]}]
    return {"nodeAffinity": {REQUIRED: {"nodeSelectorTerms": terms}}}


def head(**options):
    return pods({"cpu": 1}, name="head", select=H100, **options)


def annotated(value, name="w"):
    return gpus(name=name, metadata={"annotations": {DURATION: value}})


def policy(**spec):
    return PolicySpec.read(spec)


def verdict(findings):
    """Ids, with a ! after each error."""
    return " ".join(finding.id + "!" * (finding.severity == "error") for finding in findings)


IN_ZONE = {names.ZONE_LABEL: "us-east5-b"}
QUEUED = {names.QUEUED_LABEL: "true"}
TPUS_ONLY = {"policy": policy(managedResources=[names.TPU_RESOURCE])}
RENEW = {names.RENEW_ANNOTATION: "true"}
FALLBACK = {names.FALLBACK_QUEUE_ANNOTATION: "dear", names.MAX_WAIT_ANNOTATION: "3600"}
EVERY_TAINT = [{"operator": "Exists"}]
CASES = {
    "plain GPU job": (job(), ""),
    "dispatched": (job(annotations=RENEW, dispatched=True), ""),
    "dispatched to NodeByNode": (
        job(source=SourceName.NODE_BY_NODE, dispatched=True, policy_known=True),
        "multikueue-unsupported!",
    ),
    "dispatched and elastic": (job(dispatched=True, elastic=True), "multikueue-unsupported!"),
    "dispatched, with a wait limit on the job": (
        job(annotations={names.MAX_WAIT_ANNOTATION: "60"}, dispatched=True),
        "multikueue-setting",
    ),
    "dispatched, with a fallback queue": (
        job(gpus(metadata={"annotations": FALLBACK}), kind="Workload", dispatched=True),
        "multikueue-setting",
    ),
    "dispatched, with a deadline on the job": (
        job(deadline=Number(3600, ("spec", "activeDeadlineSeconds")), dispatched=True),
        "multikueue-setting",
    ),
    "shortest run": (job(annotations={DURATION: "600"}), ""),
    "run too short": (job(annotations={DURATION: "599"}), "run-duration!"),
    "run too long, on the template": (job(annotated("604801")), "run-duration!"),
    "run with a unit": (job(annotations={DURATION: "1h"}), "run-duration!"),
    "run over the cap": (
        job(annotated("7200"), policy=policy(runDuration={"maxSeconds": 3600})),
        "run-duration!",
    ),
    "run by selector": (job(gpus(select={labels.RUN_DURATION: "60"})), "run-duration!"),
    "the job's run overrides a bad one": (job(annotated("1"), annotations={DURATION: "600"}), ""),
    "templates disagree": (job(annotated("600"), annotated("700", "x")), "annotation-conflict!"),
    "unknown strategy": (job(annotations={STRATEGY: "obtainability"}), "annotation-value!"),
    "renew": (job(annotations={names.RENEW_ANNOTATION: "yes"}), "annotation-value!"),
    "lead time": (job(annotations={names.LEAD_TIME_ANNOTATION: "599", DURATION: "600"}), ""),
    "long lead time": (job(annotations={names.LEAD_TIME_ANNOTATION: "600", DURATION: "600"}), "lead-time!"),
    "lead time of a week": (job(annotations={names.LEAD_TIME_ANNOTATION: "604800"}), "lead-time"),
    "wrong case": (job(annotations={"provreq.kueue.x-k8s.io/validUntilSeconds": "9"}), "annotation-misspelt"),
    "wrong prefix": (
        job(annotations={"kueue.x-k8s.io/maxRunDurationSeconds": "9"}, source=None),
        "annotation-misspelt",
    ),
    "setting as a label": (job(gpus(metadata={"labels": {DURATION: "600"}})), "annotation-misspelt"),
    "other people's": (
        job(annotations={"sandbox.flexkeeper.dev/run-seconds": "5", "example.com/renew": ""}),
        "",
    ),
    "1,000 VMs": (job(gpus(1000, select=H100)), ""),
    "1,001 VMs": (job(gpus(1001, select=H100)), "too-many-vms!"),
    "1,001 pods that may share": (job(gpus(1001, 4, select=H100)), "too-many-vms"),
    "1,001 VMs, one at a time": (job(gpus(1001, select=H100), source=SourceName.NODE_BY_NODE), ""),
    "slice of 1,024 VMs": (job(tpus("16x16x16", 1024, on=V5P)), "too-many-vms!"),
    "1,024 VMs in 16 slices": (job(tpus("16x16", 1024, 16)), ""),
    "Spot": (job(gpus(select={labels.SPOT: "true"})), "spot!"),
    "Spot, not on flex-start": (job(gpus(select={labels.SPOT: "true"}), source=None), ""),
    "Spot head": (job(pods({"cpu": 1}, select={labels.SPOT: "true"}), gpus()), ""),
    "unmanaged Spot": (
        job(gpus(select={labels.SPOT: "true"}), policy=policy(managedResources=["a.b/c"])),
        "",
    ),
    "reservation": (job(gpus(select={names.RESERVATION_LABEL: "r"})), "reservation!"),
    "no reservation": (job(gpus(select={labels.RESERVATION_AFFINITY: "none"})), ""),
    "anti-affinity": (job(gpus(affinity={"podAntiAffinity": {REQUIRED: [term("In")]}})), "pod-anti-affinity"),
    "volumes": (job(gpus(volumes=[{"emptyDir": {}}, {"ephemeral": {}}])), "ephemeral-volume"),
    "v4": (job(tpus("2x2x4", on=V4)), "flex-start-generation!"),
    "v4, not on flex-start": (job(tpus("2x2x4", on=V4), source=None), ""),
    "listed zone": (job(tpus(select=IN_ZONE)), ""),
    "unlisted zone": (job(tpus("2x2x4", on=V5P, select=IN_ZONE)), "flex-start-zone"),
    "strategy and zone": (
        job(gpus(select=IN_ZONE), annotations={STRATEGY: "OBTAINABILITY"}),
        "obtainability-zone!",
    ),
    "policy's strategy and zone": (
        job(gpus(select=IN_ZONE), policy=policy(parameters={"capacitySearchStrategy": "OBTAINABILITY"})),
        "obtainability-zone!",
    ),
    "recycled": (
        job(gpus(facts=JobFacts(completion_mode="NonIndexed")), recycling=True),
        "indexed-recycling",
    ),
    "recycled and Indexed": (job(gpus(facts=JobFacts(completion_mode="Indexed")), recycling=True), ""),
    "ComputeClass": (job(gpus(select={names.COMPUTE_CLASS_LABEL: "mine"})), "queued-compute-class"),
    "unknown generation": (job(tpus(on="tpu9")), "tpu-unknown"),
    "unknown generation, few pods": (job(tpus(count=3, on="tpu9")), "tpu-unknown tpu-pods"),
    "topology alone": (job(tpus(on=None)), "tpu-selectors"),
    "odd topology alone": (job(tpus("3x4", 3, on=None)), "tpu-topology tpu-selectors"),
    "3D on 2D": (job(tpus("2x2x4")), "tpu-topology!"),
    "not whole cubes": (job(tpus("4x4x6", 24, on=V5P)), "tpu-topology!"),
    "cubes out of order": (job(tpus("8x4x4", 32, on=V5P)), "tpu-topology"),
    "not a topology": (job(tpus("16")), "tpu-topology!"),
    "one host of eight": (job(tpus("2x4", 1, chips=8)), "queued-single-host-tpu"),
    "two hosts of four": (job(tpus("2x4", 2)), ""),
    "the slice's chips in one pod": (job(tpus(count=1, chips=16)), "tpu-chips!"),
    "part of a host in a slice": (job(tpus(count=16, chips=1)), "tpu-chips!"),
    "part of a single host": (job(tpus("2x2", chips=1), source=None), "tpu-chips"),
    "many single hosts": (job(tpus("2x2", 7, 7), source=SourceName.NODE_BY_NODE), ""),
    "few pods": (job(tpus(count=3)), "tpu-pods!"),
    "few pods with their own bounds": (job(tpus(count=3, env=["TPU_PROCESS_BOUNDS"])), "tpu-pods"),
    "unknown count": (job(tpus(count=None)), ""),
    "two slices, as a bare Workload": (job(tpus(count=8)), ""),
    "one Job on two slices": (job(tpus(count=8, replicas=1)), "tpu-pods"),
    "leader and workers share a slice": (job(tpus(count=1, replicas=1), tpus(count=3, replicas=1)), ""),
    "half a slice for each Job": (job(slices(2)), "tpu-pods!"),
    "dynamic slice of two cubes": (job(two_cubes("4x4x4"), source=SourceName.DYNAMIC_SLICE), ""),
    "dynamic slice, queued": (job(two_cubes(None)), "dynamic-slice-source!"),
    "dynamic slice, node by node": (
        job(two_cubes(None), source=SourceName.NODE_BY_NODE),
        "dynamic-slice-source!",
    ),
    "dynamic slice beside a topology": (job(two_cubes("4x4x8")), "dynamic-slice-source"),
    "no shape to form": (
        job(tpus("2x2x4", on="tpu7x"), source=SourceName.DYNAMIC_SLICE),
        "dynamic-slice-source!",
    ),
    "no topology": (job(tpus(None)), "tpu-selectors"),
    "no topology, by ComputeClass": (
        job(tpus(None, select={names.COMPUTE_CLASS_LABEL: "c"}), source=None),
        "",
    ),
    "one of two topologies": (job(tpus(None, affinity=either(names.TPU_TOPOLOGY_LABEL, "4x4", "4x8"))), ""),
    "partial admission": (job(replace(tpus(), min_count=Number(1, ()))), "tpu-partial-admission"),
    "partial admission of GPUs": (job(replace(gpus(4), min_count=Number(1, ()))), ""),
    "1,000 slices": (job(tpus(count=4000, replicas=1000)), ""),
    "5,000 slices": (job(tpus(count=20000, replicas=5000), source=None), "too-many-slices!"),
    "18 templates": (job(*[gpus()] * 18, queue="q"), ""),
    "19 templates": (job(*[gpus()] * 19, queue="q"), "too-many-pod-sets!"),
    "19 templates, in no queue": (job(*[gpus()] * 19), ""),
    "nine H100s": (job(gpus(chips=9, select=H100)), "gpu-count!"),
    "sixteen A100s": (job(gpus(chips=16, select={names.GPU_LABEL: "nvidia-tesla-a100"})), ""),
    "eight GB200s": (job(gpus(select={names.GPU_LABEL: "nvidia-gb200"})), "gpu-count!"),
    "32 of any GPU": (job(gpus(chips=32)), "gpu-count"),
    "more than the selected nodes have": (job(gpus(select=H100 | {labels.GPU_COUNT: "4"})), "gpu-count!"),
    "partitions": (job(gpus(chips=14, select=H100 | {labels.GPU_SHARING[0]: "1g.10gb"})), ""),
    "unknown GPU": (job(gpus(select={names.GPU_LABEL: "h100"})), "gpu-unknown"),
    "no pods for now": (job(replace(tpus(count=3), scaled_to_zero=True)), "tpu-pods"),
    "no pods until it scales": (
        job(replace(tpus(count=3), scaled_to_zero=True, autoscaled=True)),
        "tpu-pods!",
    ),
    "head beside its workers": (job(head(tolerations=[{"operator": "Exists"}]), gpus(select=H100)), ""),
    "head that their taint repels": (job(head(), gpus(select=H100)), "accelerator-not-requested"),
    "head that JobSet keeps apart": (
        job(
            head(tolerations=[{"operator": "Exists"}], facts=JobFacts(exclusive_topology=names.POOL_LABEL)),
            gpus(select=H100),
        ),
        "accelerator-not-requested",
    ),
    "GPU nodes for no GPU": (job(head()), "accelerator-not-requested"),
    "a network claim beside GPUs": (job(gpus(select=H100, **CLAIMS)), ""),
    "GPUs by claim": (job(pods({"cpu": 1}, select=H100, **CLAIMS)), "accelerator-by-claim!"),
    "claims, and no nodes at all": (job(pods({"cpu": 1}, **CLAIMS), **TPUS_ONLY), "accelerator-by-claim!"),
    "claims beside pods with GPUs": (job(gpus(), pods({"cpu": 1}, **CLAIMS)), "accelerator-by-claim!"),
    "claims on CPU nodes": (job(pods({"cpu": 1}, **CLAIMS)), "accelerator-by-claim"),
    "claims on another flavor": (job(replace(pods({"cpu": 1}, **CLAIMS), elsewhere=True)), ""),
    "claims, node by node": (job(pods({"cpu": 1}, **CLAIMS), source=SourceName.NODE_BY_NODE), ""),
    "queued, but unmanaged": (
        job(gpus(select=QUEUED), **TPUS_ONLY, other_checks=False),
        "queued-nodes-unrequested!",
    ),
    "perhaps another check's": (job(gpus(select=QUEUED), **TPUS_ONLY), "queued-nodes-unrequested"),
    "another check's": (job(gpus(select=QUEUED), **TPUS_ONLY, other_checks=True), ""),
    "own request": (
        job(gpus(metadata={"annotations": {names.CONSUME_ANNOTATIONS[1]: "r"}}), queue="q"),
        "own-request",
    ),
    "own request, in no queue": (job(gpus(metadata={"annotations": {names.CONSUME_ANNOTATION: "r"}})), ""),
    "Autopilot": (
        job(gpus(select={names.COMPUTE_CLASS_LABEL: "Accelerator"}, hostNetwork=True)),
        "autopilot",
    ),
    "deadline sizes the run": (job(deadline=Number(90000, ())), ""),
    "deadline past the run": (job(annotations={DURATION: "600"}, deadline=Number(601, ())), "outlasts-nodes"),
    "which the policy forbids": (
        job(deadline=Number(10**6, ()), policy=policy(recycling={"onOverrun": "Reject"})),
        "outlasts-nodes!",
    ),
    "deadline past the run, renewed": (job(annotations=RENEW, deadline=Number(10**6, ())), ""),
    "lead time past the deadline": (
        job(annotations={names.LEAD_TIME_ANNOTATION: "7200"}, deadline=Number(60, ())),
        "",
    ),
    "pod's deadline": (job(gpus(activeDeadlineSeconds=3600)), "deadline-unused"),
    "pod's deadline, and a run": (job(gpus(activeDeadlineSeconds=3600), annotations={DURATION: "7200"}), ""),
    "pod's deadline past the run": (
        job(gpus(activeDeadlineSeconds=3600), annotations={DURATION: "600"}),
        "deadline-unused",
    ),
    "renewing Pod": (job(annotations=RENEW, kind="Pod"), "never-renewed"),
    "Deployment under a policy that renews": (
        job(kind="Deployment", policy=policy(recycling={"action": "Renew"})),
        "never-renewed",
    ),
    "renewing StatefulSet": (job(annotations=RENEW, kind="StatefulSet"), ""),
    "fails with a pod": (job(gpus(facts=JobFacts(fatal=Fatal.LOST_POD))), ""),
    "renews, and fails with a pod": (
        job(gpus(facts=JobFacts(fatal=Fatal.LOST_POD)), annotations=RENEW),
        "renew-backoff-limit",
    ),
    "renews, and fails with its peers": (
        job(gpus(2, facts=JobFacts(fatal=Fatal.CRASH)), annotations=RENEW),
        "renew-backoff-limit",
    ),
    "renews, and has no peer": (job(gpus(facts=JobFacts(fatal=Fatal.CRASH)), annotations=RENEW), ""),
    "lead time of a week, under a known policy": (
        job(annotations={names.LEAD_TIME_ANNOTATION: "604800"}, policy_known=True),
        "lead-time!",
    ),
    "the policy's lead time past the run": (
        job(annotations=RENEW | {DURATION: "600"}, policy=policy(recycling={"leadTimeSeconds": 3600})),
        "lead-time",
    ),
    "fallback at no time, under a known policy": (
        job(annotations={names.FALLBACK_QUEUE_ANNOTATION: "dear"}, policy_known=True),
        "fallback-queue!",
    ),
    "spare in a required block": (
        job(replace(gpus(2), compact=True), annotations={names.SPARE_NODES_ANNOTATION: "1"}),
        "spare-nodes",
    ),
    "a node to replace": (job(annotations={names.REPLACE_NODES_ANNOTATION: "a"}), ""),
    "the same, misspelt": (job(annotations={"flexkeeper.dev/replace-node": "a"}), "annotation-misspelt"),
    "tolerates all, with a request": (job(gpus(tolerations=EVERY_TAINT)), ""),
    "tolerates all, node by node": (
        job(gpus(tolerations=EVERY_TAINT), source=SourceName.NODE_BY_NODE),
        "tolerates-queued",
    ),
    "a head that tolerates all": (job(gpus(), pods({"cpu": 1}, tolerations=EVERY_TAINT)), "tolerates-queued"),
    "the same, gated": (job(gpus(), pods({"cpu": 1}, tolerations=EVERY_TAINT), kind="LeaderWorkerSet"), ""),
    "tolerates all, with a fallback": (
        job(gpus(tolerations=EVERY_TAINT), annotations=FALLBACK),
        "tolerates-queued",
    ),
    "spare": (job(annotations={names.SPARE_NODES_ANNOTATION: "1"}), ""),
    "automatic spares": (job(annotations={names.SPARE_NODES_ANNOTATION: "auto"}), ""),
    "automatic spares under a cap of none": (
        job(annotations={names.SPARE_NODES_ANNOTATION: "auto"}, policy=policy(repair={"maxSpareNodes": 0})),
        "",
    ),
    "automatic spares for a slice": (
        job(tpus(), annotations={names.SPARE_NODES_ANNOTATION: "auto"}),
        "spare-nodes",
    ),
    "spares past the cap": (
        job(annotations={names.SPARE_NODES_ANNOTATION: "2"}, policy=policy(repair={"maxSpareNodes": 1})),
        "annotation-value!",
    ),
    "spare for a slice": (job(tpus(), annotations={names.SPARE_NODES_ANNOTATION: "1"}), "spare-nodes"),
    "spare for a Pod": (job(annotations={names.SPARE_NODES_ANNOTATION: "1"}, kind="Pod"), "spare-nodes"),
    "fallback": (job(annotations=FALLBACK, kind="Job", queue="flex"), ""),
    "fallback to itself": (job(annotations=FALLBACK, kind="Job", queue="dear"), "fallback-queue"),
    "fallback at no time": (job(annotations={names.FALLBACK_QUEUE_ANNOTATION: "dear"}), "fallback-queue"),
    "fallback of a RayJob": (job(annotations=FALLBACK, kind="RayJob"), "fallback-queue!"),
    "wait with a unit": (job(annotations={names.MAX_WAIT_ANNOTATION: "1h"}), "annotation-value!"),
    "no deadline for GKE": (job(annotations={"provreq.kueue.x-k8s.io/ValidUntilSeconds": "0"}), ""),
    "not Indexed": (job(slices(mode="NonIndexed")), "tpu-indexed"),
    "Multislice": (job(slices(hostNetwork=True, dnsPolicy="ClusterFirstWithHostNet")), ""),
    "unequal slices": (job(tpus(), tpus("4x8", 8)), "multislice-slices"),
    "single-host slices": (job(slices(1, topology="2x2"), source=None), "multislice-slices"),
    "v3 slices": (job(slices(on="tpu-v3-slice"), source=None), "multislice-slices"),
    "completions": (job(slices(completions=8)), "multislice-completions"),
    "backoff": (job(slices(backoff=6)), "multislice-backoff-limit"),
    "not exclusive": (job(slices(exclusive="")), "multislice-exclusive-topology"),
    "host network": (job(slices(hostNetwork=True)), "host-network-dns"),
    "group size": (job(slices(select={labels.GROUP_SIZE: "4"})), "multislice-group-size"),
    "group without affinity": (
        job(slices(select={labels.GROUP_SIZE: "2"}), source=None),
        "multislice-affinity",
    ),
    "corrected recipe": (grouped(term("NotIn", "Exists", namespaceSelector={})), ""),
    "published recipe": (
        grouped(term("NotIn", namespaceSelector=term("Exists")["labelSelector"])),
        "multislice-affinity",
    ),
    "repels DaemonSets": (grouped(term("NotIn")), "multislice-affinity"),
    "another's name": (grouped(term("NotIn", "Exists", name="other")), "multislice-affinity"),
    "no topologyKey": (
        grouped(term("NotIn", "Exists"), term("In", topologyKey=None)),
        "affinity-topology-key!",
    ),
    "errors come first": (job(tpus(count=3, volumes=[{"ephemeral": {}}])), "tpu-pods! ephemeral-volume"),
}


@pytest.mark.parametrize(("subject", "expected"), CASES.values(), ids=CASES)
def test_rule(subject, expected):
    assert verdict(check(subject, CATALOGUE)) == expected


def flex(lead=None, **fields):
    return {"flexStart": {"enabled": True, "nodeRecycling": lead}} | fields


PRIORITIES = [
    (flex({"leadTimeSeconds": 3600}), ""),
    (flex({"leadTimeSeconds": 0}), "compute-class-lead-time!"),
    (flex({}), "compute-class-lead-time!"),
    (flex({"leadTimeSeconds": 600}, maxRunDurationSeconds=600), "compute-class-lead-time"),
    (flex(maxRunDurationSeconds=599), "run-duration!"),
    (flex(spot=True), "spot!"),
    (flex(reservations={"affinity": "Specific"}), "reservation"),
    ({"spot": True, "maxRunDurationSeconds": 60}, ""),
    (flex(tpu={"type": V6E, "topology": "4x4", "count": 4}), ""),
    (flex(tpu={"type": V6E, "topology": "2x4", "count": 8}), ""),
    (flex(tpu={"type": V6E, "topology": "4x8", "count": 32}), "tpu-chips!"),
    (flex(tpu={"type": V5P, "topology": "4x4"}), "tpu-topology!"),
    (flex(tpu={"type": "tpu-v3-slice"}), "flex-start-generation!"),
    ({"tpu": {"type": "tpu-v3-slice"}}, ""),
    (flex(gpu={"type": "nvidia-l4", "count": 16}), "gpu-count!"),
]


@pytest.mark.parametrize(("priority", "expected"), PRIORITIES)
def test_compute_class_priority(priority, expected):
    parsed = ComputeClassSpec.read({"priorities": [priority]})
    assert verdict(compute_class.check(parsed, CATALOGUE)) == expected


def test_a_priority_that_cannot_be_served_is_only_a_warning_beside_one_that_can():
    parsed = ComputeClassSpec.read({"priorities": [flex(tpu={"type": V4}), {"tpu": {"type": V4}}]})
    assert verdict(compute_class.check(parsed, CATALOGUE)) == "flex-start-generation"


def test_every_rule_for_jobs_has_a_case_at_its_worst_severity():
    shown = {word for _, expected in [*CASES.values(), *PRIORITIES] for word in expected.split()}
    rules = (rule for title, rules in RULES.items() if title != "Queues" for rule in rules)
    assert set(verdict(rules).split()) <= shown


def test_a_rule_can_be_turned_off():
    subject, _ = CASES["errors come first"]
    assert verdict(check(subject, CATALOGUE, {"tpu-pods"})) == "ephemeral-volume"


@pytest.mark.parametrize(
    ("case", "entry"),
    [
        ("unlisted zone", {"name": "v5p", "flexStartZones": ["us-east5-b"]}),
        ("v4", {"name": "v4", "flexStart": True}),
        (
            "unknown generation",
            {"name": "v9", "machines": [{"name": "m", "accelerator": "tpu9", "chips": 4}]},
        ),
    ],
)
def test_an_admins_entry_settles_a_finding(case, entry):
    assert check(CASES[case][0], Catalogue.extended([TpuGeneration.read(entry)])) == []


def test_every_shape_in_the_catalogue_passes():
    shapes = [
        shape
        for generation in CATALOGUE.generations
        for chips in generation.sizes()
        for topology in generation.topologies_of(chips)
        for shape in generation.shapes(topology)
        if shape.machine.accelerator
    ]
    assert len(shapes) > 500
    for shape in shapes:
        fitted = tpus(
            str(shape.topology), shape.hosts, 1, on=shape.machine.accelerator, chips=shape.machine.chips
        )
        assert check(job(fitted, source=None), CATALOGUE) == [], shape.topology


WORDS = st.sampled_from(
    [
        *(
            REQUIRED,
            "labelSelector",
            "namespaceSelector",
            "matchExpressions",
            "matchLabels",
            "nodeSelectorTerms",
        ),
        *(
            "key",
            "operator",
            "values",
            "name",
            "ephemeral",
            "In",
            "NotIn",
            names.JOBSET_LABEL,
            names.TPU_LABEL,
        ),
        *(V6E, V5P, "4x4", "9999x9999x9999", "0x0", "", "9" * 5000, "\x1b[31m\n", "true", "²", "600"),
    ]
)
JUNK = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 9) | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=6,
)
TESTS = st.fixed_dictionaries({"key": st.just(names.JOBSET_LABEL), "operator": JUNK, "values": JUNK})
SELECTORS = JUNK | st.fixed_dictionaries({"matchExpressions": st.lists(TESTS | JUNK, max_size=2)})
TERMS = st.fixed_dictionaries({"labelSelector": SELECTORS, "namespaceSelector": SELECTORS})
LABELS = [names.TPU_LABEL, names.TPU_TOPOLOGY_LABEL, labels.GROUP_SIZE, labels.RUN_DURATION, names.ZONE_LABEL]
KEYS = [
    DURATION,
    STRATEGY,
    names.LEAD_TIME_ANNOTATION,
    names.SLICE_TOPOLOGY_ANNOTATION,
    "flexkeeper.dev/\x1b",
]


@settings(max_examples=200)
@given(
    select=st.dictionaries(st.sampled_from(LABELS), WORDS),
    annotations=st.dictionaries(st.sampled_from(KEYS), WORDS),
    affinity=st.dictionaries(
        st.sampled_from(["podAffinity", "podAntiAffinity", "nodeAffinity"]),
        st.fixed_dictionaries({REQUIRED: JUNK | st.lists(TERMS | JUNK, max_size=2)}),
    ),
    junk=JUNK,
    chips=st.sampled_from([0, 1, 4, "500m", "-4", "1e99"]),
    count=st.sampled_from([None, 0, 1, 8, 2**31 - 1]),
    replicas=st.sampled_from([None, 0, 2, 9]),
)
def test_any_readable_template_gets_printable_findings(
    select, annotations, affinity, junk, chips, count, replicas
):
    fields = {"affinity": affinity, "volumes": junk, "dnsPolicy": junk, "hostNetwork": True}
    try:
        odd = tpus(
            "4x4",
            count,
            replicas,
            chips=chips,
            select=select,
            metadata={"annotations": annotations},
            **fields,
        )
    except RejectedError:
        return
    for finding in check(job(odd), CATALOGUE):
        assert f"{finding}{finding.field}".isprintable()
        assert len(str(finding)) < 700
