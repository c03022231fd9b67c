"""`flexkeeper lint` on each kind of object, alone and with those that it refers to."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from admission.api import names
from tests.support.builders import DURATION, admission_check
from tests.support.lint import lint, verdict

TPU, GPU = names.TPU_RESOURCE, "nvidia.com/gpu"
SLICE = {names.TPU_LABEL: "tpu-v5p-slice", names.TPU_TOPOLOGY_LABEL: "2x2x4"}
CHIPS = {"limits": {TPU: 4}}
RENEW = {names.RENEW_ANNOTATION: "true"}
LIMIT = "kueue.x-k8s.io/max-exec-time-seconds"
QUEUED = {names.QUEUE_LABEL: "team"}


def template(selector=SLICE, resources=CHIPS, **spec):
    containers = [{"name": "node", "resources": resources}]
    return {"spec": {"restartPolicy": "Never", "nodeSelector": selector, "containers": containers, **spec}}


def of(kind, spec=None, name="it", labels=QUEUED, annotations=None, **metadata):
    return {
        "kind": kind,
        "metadata": {"name": name, "labels": labels, "annotations": annotations, **metadata},
        "spec": spec,
    }


def job_spec(pods=4, pod=None, **fields):
    return {"parallelism": pods, "completionMode": "Indexed", "template": pod or template(), **fields}


def jobset_spec(job, metadata=None, **fields):
    return {"replicatedJobs": [{"name": "node", "template": {"metadata": metadata, "spec": job}}], **fields}


def ray_spec(hosts=4, autoscaling=True, **group):
    return {
        "enableInTreeAutoscaling": autoscaling,
        "headGroupSpec": {"template": template({}, {})},
        "workerGroupSpecs": [{"numOfHosts": hosts, "template": template(), **group}],
    }


def train_spec(nodes, **fields):
    return {
        "runtimeRef": {"name": "jax"},
        "trainer": {"numNodes": nodes, "resourcesPerNode": CHIPS},
        **fields,
    }


def found(*objects, options=()):
    _, report = lint(list(objects), *options)
    assert (report["unreadable"], report["skipped"]) == ([], {})
    return verdict(report["findings"])


def counted(pods):
    """Each kind with this many pods on a slice of four hosts, and the field that says so."""
    job, roles = job_spec(pods), {"Worker": {"replicas": pods, "template": template()}}
    patch = {"template": {"spec": jobset_spec({"template": {"spec": {"nodeSelector": SLICE}}})}}
    target = {"targetJobs": [{"name": "node"}]}
    declared = {"path": "template.spec.roles[0].pods", "replicas": pods}
    executor = {"instances": pods, "nodeSelector": SLICE, "gpu": {"name": TPU, "quantity": 4}}
    return {
        "CronJob": ({"jobTemplate": {"metadata": {"labels": QUEUED}, "spec": job}}, "parallelism"),
        "JobSet": (jobset_spec(job), "parallelism"),
        "StatefulSet": (roles["Worker"], "replicas"),
        "RayJob": ({"rayClusterSpec": ray_spec(pods)}, "numOfHosts"),
        "RayCluster at zero": (ray_spec(pods, replicas=0), "numOfHosts"),
        "JAXJob": ({"jaxReplicaSpecs": roles}, "replicas"),
        "XGBoostJob": ({"xgbReplicaSpecs": roles}, "replicas"),
        "SparkApplication": ({"driver": {}, "executor": executor}, "instances"),
        "TrainJob": (train_spec(pods, runtimePatches=[{"trainingRuntimeSpec": patch}]), "numNodes"),
        "TrainJob 2.1": (
            train_spec(pods, podTemplateOverrides=[target | {"spec": {"nodeSelector": SLICE}}]),
            "numNodes",
        ),
        "TrainJob 2.0": (train_spec(pods, podSpecOverrides=[target | {"nodeSelector": SLICE}]), "numNodes"),
        "AppWrapper": ({"components": [{"template": of("JobSet", jobset_spec(job))}]}, "parallelism"),
        "AppWrapper of any kind": (
            {
                "components": [
                    {"podSets": [declared], "template": of("Other", {"roles": [{"pods": template()}]})}
                ]
            },
            "replicas",
        ),
        "LeaderWorkerSet": ({"leaderWorkerTemplate": {"size": pods, "workerTemplate": template()}}, "size"),
        "Workload": ({"podSets": [{"count": pods, "template": template()}]}, "count"),
    }


@pytest.mark.parametrize("form", counted(4))
def test_pods_are_counted_for_each_kind_and_the_finding_points_at_the_count(form):
    kind, (spec, field) = form.split()[0], counted(3)[form]
    assert found(of(kind, counted(4)[form][0])) == ""
    _, report = lint([of(kind, spec)])
    (finding,) = report["findings"]
    assert (verdict([finding]), finding["field"].rpartition(".")[2]) == ("tpu-pods!", field)
    assert field in finding["fix"]
    assert f'"{field}": 3' in json.dumps([of(kind, spec)], indent=1).split("\n")[finding["line"] - 1]


def pathways(machine, topology, slices=2):
    return of("PathwaysJob", {"workers": [{"type": machine, "topology": topology, "numSlices": slices}]})


def compute_class(*topologies):
    tpus = [{"type": "tpu-v5p-slice", "topology": topology, "count": 4} for topology in topologies]
    return of("ComputeClass", {"priorities": [{"flexStart": {"enabled": True}, "tpu": tpu} for tpu in tpus]})


def queue(*flavors, checks=None, policy=None, **spec):
    """LocalQueue `team`, with a flavor for each of these sets of node labels."""
    quotas = [
        {"name": f"f{n}", "resources": [{"name": TPU, "nominalQuota": 64}]} for n in range(len(flavors))
    ]
    strategy = {"admissionChecksStrategy": {"admissionChecks": checks or [{"name": "flex"}]}}
    return [
        of("LocalQueue", {"clusterQueue": "all"}, "team"),
        of("ClusterQueue", {"resourceGroups": [{"flavors": quotas}]} | (spec or strategy), "all"),
        admission_check() | {"kind": "AdmissionCheck"},
        of("CapacityPolicy", policy, "flex"),
        *(of("ResourceFlavor", {"nodeLabels": labels}, f"f{n}") for n, labels in enumerate(flavors)),
    ]


def config(**parameters):
    return of("ProvisioningRequestConfig", {"parameters": parameters})


def renewing(job=None, **policy):
    """A Job, or with a failure policy a JobSet, that renews and allows no pod to fail."""
    spec = job_spec(**{"backoffLimit": 0} | (job or {}))
    return (
        of("JobSet", jobset_spec(spec, **policy), annotations=RENEW)
        if policy
        else of("Job", spec, annotations=RENEW)
    )


STRICT = {"maxRestarts": 20, "rules": [{"action": "FailJobSet", "onJobFailureReasons": ["PodFailurePolicy"]}]}


def on_exit(operator, *codes):
    rule = {"action": "FailJob", "onExitCodes": {"operator": operator, "values": list(codes)}}
    return {"backoffLimit": 9, "podFailurePolicy": {"rules": [rule]}}


def spare_within(level):
    pod = {
        "metadata": {"annotations": {"kueue.x-k8s.io/podset-required-topology": level}},
        "spec": {"containers": [{"name": "main", "resources": {"limits": {GPU: 8}}}]},
    }
    return of("Job", job_spec(pod=pod), annotations={names.SPARE_NODES_ANNOTATION: "1"})


def on_disruption(action):
    return {
        "podFailurePolicy": {"rules": [{"action": action, "onPodConditions": [{"type": "DisruptionTarget"}]}]}
    }


def exclusive(kind, key):
    spec = counted(4)[kind][0]
    return of(kind, spec, annotations={f"{key}.sigs.k8s.io/exclusive-topology": names.POOL_LABEL})


RUNTIME = of(
    "ClusterTrainingRuntime", {"template": {"spec": jobset_spec({"template": template(SLICE, {})})}}, "jax"
)
BY_CLASS = template({"cloud.google.com/compute-class": "it"})
UNPLACED = of("Job", job_spec(pod=template({})))
SPOT = {"cloud.google.com/gke-spot": "true"}
ON_SPOT = of("Job", job_spec(pod=template(SLICE | SPOT)))
HOUR = {DURATION: "3600"}
CRON = {"jobTemplate": {"metadata": {"labels": QUEUED}, "spec": job_spec()}}
IGNORING = {"action": "RestartJobSetAndIgnoreMaxRestarts"}
CASES = {
    "Ray group that nothing scales": ([of("RayCluster", ray_spec(2, False, replicas=0))], "tpu-pods"),
    "Ray group that may not grow": ([of("RayCluster", ray_spec(2, replicas=0, maxReplicas=0))], "tpu-pods"),
    "StatefulSet in no queue": ([of("StatefulSet", counted(3)["StatefulSet"][0], labels=None)], ""),
    "TrainJob without its runtime": ([of("TrainJob", train_spec(3))], ""),
    "TrainJob with its runtime": ([of("TrainJob", train_spec(3)), RUNTIME], "tpu-pods!"),
    "TrainJob of the runtime's one node": ([of("TrainJob", train_spec(None)), RUNTIME], "tpu-pods!"),
    "Pathways": ([pathways("ct5p-hightpu-4t", "4x4x4")], ""),
    "Pathways, 2D on 3D": ([pathways("ct5p-hightpu-4t", "4x4")], "tpu-topology!"),
    "Pathways, a single-host machine": ([pathways("ct6e-standard-8t", "4x4", 1)], "tpu-chips!"),
    "Pathways, 5,000 slices": ([pathways("ct6e-standard-4t", "4x4", 5000)], "too-many-slices!"),
    "JobSet of 19 templates": (
        [
            of(
                "JobSet",
                {"replicatedJobs": jobset_spec(job_spec(pod=template({}, {})))["replicatedJobs"] * 19},
            )
        ],
        "too-many-pod-sets!",
    ),
    "class's slice": ([compute_class("2x2x4"), of("Job", job_spec(4, BY_CLASS))], ""),
    "part of the class's slice": ([compute_class("2x2x4"), of("Job", job_spec(2, BY_CLASS))], "tpu-pods!"),
    "one of the class's slices": ([compute_class("2x2x4", "2x2x2"), of("Job", job_spec(2, BY_CLASS))], ""),
    "no labels": ([UNPLACED], "tpu-selectors"),
    "the flavor's labels": ([UNPLACED, *queue(SLICE)], ""),
    "either flavor's labels": ([UNPLACED, *queue(SLICE, SLICE | {names.TPU_TOPOLOGY_LABEL: "4x4x4"})], ""),
    "the flavor's larger slice": (
        [UNPLACED, *queue(SLICE | {names.TPU_TOPOLOGY_LABEL: "4x4x4"})],
        "tpu-pods!",
    ),
    "the queue's source": ([ON_SPOT, *queue({})], "spot!"),
    "a flavor without our check": (
        [ON_SPOT, *queue({}, {}, checks=[{"name": "flex", "onFlavors": ["f1"]}])],
        "",
    ),
    "the queue's disabled rules": (
        [ON_SPOT, *queue({}, policy={"preflight": {"disabledRules": ["spot"]}})],
        "",
    ),
    "the queue's cap": (
        [of("Job", job_spec(), annotations=HOUR), *queue({}, policy={"runDuration": {"maxSeconds": 600}})],
        "run-duration!",
    ),
    "v1beta1's list of checks": (
        queue({}, policy={"managedResources": [GPU]}, admissionChecks=["flex"]),
        "queue-unmanaged-accelerator",
    ),
    "a check that is not at hand": (
        queue({}, policy={"managedResources": [GPU]}, admissionChecks=["flex", "tpus"]),
        "",
    ),
    "concurrent admission": (
        queue({}, admissionChecks=["flex"], concurrentAdmissionPolicy={}),
        "queue-concurrent-admission!",
    ),
    "Spot flavor": ([of("ResourceFlavor", {"nodeLabels": SPOT})], ""),
    "queued Spot flavor": (
        [of("ResourceFlavor", {"nodeLabels": SPOT | {names.QUEUED_LABEL: "true"}})],
        "spot!",
    ),
    "flavor's unquoted label": ([of("ResourceFlavor", {"nodeLabels": {"a": True}})], "not-a-string!"),
    "config without a deadline": ([config(ValidUntilSeconds="0")], ""),
    "config's strategy": ([config(capacitySearchStrategy="any")], "annotation-value!"),
    "config's misspelt parameter": ([config(MaxRunDurationSeconds="600")], "annotation-misspelt"),
    "policy's source": ([of("CapacityPolicy", {"source": "Spot"})], "invalid-field!"),
    "LeaderWorkerSet's own key": ([exclusive("LeaderWorkerSet", "leaderworkerset")], ""),
    "JobSet's key on it": ([exclusive("LeaderWorkerSet", "alpha.jobset")], "annotation-misspelt"),
    "its key on a JobSet": ([exclusive("JobSet", "leaderworkerset")], "annotation-misspelt"),
    "ours on a StatefulSet": ([of("StatefulSet", counted(4)["StatefulSet"][0], annotations=RENEW)], ""),
    "ours on a RayCluster": ([of("RayCluster", ray_spec(), annotations=RENEW)], "annotation-misspelt"),
    "Kueue's on a RayCluster": ([of("RayCluster", ray_spec(), annotations=HOUR)], ""),
    "on a CronJob itself": ([of("CronJob", CRON, annotations=HOUR)], "annotation-misspelt"),
    "queue of a CronJob itself": (
        [of("CronJob", {"jobTemplate": {"spec": job_spec()}})],
        "annotation-misspelt",
    ),
    "on a wrapped Job": (
        [of("AppWrapper", {"components": [{"template": of("Job", job_spec(), annotations=HOUR)}]})],
        "annotation-misspelt",
    ),
    "on a Job template": (
        [of("JobSet", jobset_spec(job_spec(), {"annotations": RENEW}))],
        "annotation-misspelt",
    ),
    "a copy on a Job template": (
        [of("JobSet", jobset_spec(job_spec(), {"annotations": HOUR}), annotations=HOUR)],
        "",
    ),
    "queue as an annotation": (
        [of("Job", job_spec(), labels=None, annotations=QUEUED)],
        "annotation-misspelt",
    ),
    "limit on a pod": (
        [of("Job", job_spec(pod=template() | {"metadata": {"labels": {LIMIT: "60"}}}))],
        "annotation-misspelt",
    ),
    "limit past the run": (
        [of("Job", job_spec(), labels={LIMIT: "9000"}, annotations=HOUR)],
        "outlasts-nodes",
    ),
    "deadline of a JobSet's Job": (
        [of("JobSet", jobset_spec(job_spec(activeDeadlineSeconds=9000)), annotations=HOUR)],
        "deadline-unused",
    ),
    "renewing Pod": ([of("Pod", template()["spec"], annotations=RENEW)], "never-renewed"),
    "renewing Deployment": ([of("Deployment", {"template": template()}, annotations=RENEW)], "never-renewed"),
    "no failure allowed": ([renewing()], "renew-backoff-limit"),
    "failures allowed": ([renewing({"backoffLimit": 4})], ""),
    "none for an index": (
        [renewing({"backoffLimit": None, "backoffLimitPerIndex": 0})],
        "renew-backoff-limit",
    ),
    "fewer failures allowed than peers": ([renewing({"backoffLimit": 2})], "renew-backoff-limit"),
    "disruptions ignored": ([renewing(on_disruption("Ignore") | {"backoffLimit": 3})], ""),
    "disruptions ignored, and none for an index": (
        [renewing(on_disruption("Ignore") | {"backoffLimit": None, "backoffLimitPerIndex": 0})],
        "renew-backoff-limit",
    ),
    "disruptions ignored, but not the peers": ([renewing(on_disruption("Ignore"))], "renew-backoff-limit"),
    "a peer's exit code fatal": ([renewing(on_exit("NotIn", 42, 137, 143))], "renew-backoff-limit"),
    "a killed pod's exit code fatal": ([renewing(on_exit("In", 137))], "renew-backoff-limit"),
    "the job's own exit code fatal": ([renewing(on_exit("In", 42))], ""),
    "JobSet that fails on a peer's exit code": (
        [renewing(on_exit("NotIn", 42, 137, 143), failurePolicy=STRICT)],
        "renew-backoff-limit",
    ),
    "JobSet that fails on its own exit code": ([renewing(on_exit("In", 42), failurePolicy=STRICT)], ""),
    "spare in a required block": ([spare_within("cloud.google.com/gce-topology-block")], "spare-nodes"),
    "spare in a required zone": ([spare_within(names.ZONE_LABEL)], ""),
    "disruptions fatal": ([renewing(on_disruption("FailJob") | {"backoffLimit": 4})], "renew-backoff-limit"),
    "JobSet without restarts": ([renewing(failurePolicy=None)], "renew-backoff-limit"),
    "JobSet with restarts": ([renewing(failurePolicy={"maxRestarts": 3})], ""),
    "JobSet that fails by rule": (
        [renewing(failurePolicy={"maxRestarts": 3, "rules": [{"action": "FailJobSet"}]})],
        "renew-backoff-limit",
    ),
    "JobSet that restarts by rule": (
        [
            renewing(
                on_disruption("FailJob"),
                failurePolicy={
                    "rules": [
                        IGNORING | {"onJobFailureReasons": ["PodFailurePolicy", "BackoffLimitExceeded"]}
                    ]
                },
            )
        ],
        "",
    ),
    "JobSet whose rule is for other Jobs": (
        [renewing(failurePolicy={"rules": [IGNORING | {"targetReplicatedJobs": ["head"]}]})],
        "renew-backoff-limit",
    ),
}


@pytest.mark.parametrize(("objects", "expected"), CASES.values(), ids=CASES)
def test_findings(objects, expected):
    assert found(*objects) == expected


def test_a_name_that_two_other_files_define_is_not_followed(tmp_path):
    for name, objects in {"job": [ON_SPOT], "prod": queue({}), "test": queue({})}.items():
        (tmp_path / f"{name}.json").write_text(json.dumps(objects))
    assert found(RUNTIME, options=[tmp_path / "job.json", tmp_path / "prod.json"]) == "spot!"
    assert found(RUNTIME, options=[tmp_path]) == ""


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


EVERY_KIND = [[of(form.split()[0], spec, annotations=HOUR)] for form, (spec, _) in counted(4).items()]
WRONG = [None, -1, 10**30, 1.5, True, "", "\xb2: x", [], [None], [[]], {}, {"\xb2": {"1": []}}]


@settings(max_examples=200)
@given(
    st.data(), st.sampled_from([*EVERY_KIND, *(case for case, _ in CASES.values())]), st.sampled_from(WRONG)
)
def test_any_one_wrong_value_ends_in_a_report(data, objects, wrong):
    objects = json.loads(json.dumps(objects))
    holder, key = data.draw(st.sampled_from(list(places(objects))))
    holder[key] = wrong
    code, report = lint(objects)
    errors = any(finding["severity"] == "error" for finding in report["findings"])
    assert code == (2 if report["unreadable"] else int(errors))
