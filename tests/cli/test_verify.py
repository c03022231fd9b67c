"""What `verify` plans, what it concludes from what it saw, and what its report gives away."""

import json
import os
import subprocess
import sys
from copy import deepcopy
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
import yaml

from admission.api import names
from admission.api.policy import PolicySpec
from admission.api.quota import QuotaSpec
from admission.cli.verify import verdicts
from admission.cli.verify.assumptions import CHECKS, UNTESTED
from admission.cli.verify.observations import JobSeen, NodeSeen, PodSeen, RequestSeen, Seen
from admission.cli.verify.plan import Options, Queue, Trial, describe, job_for, plan_for, priority_class_for
from admission.cli.verify.report import lines_of, report_of, verdict_on
from admission.demand.likeness import likeness_of
from admission.errors import UserError
from admission.quota.displacement import may_displace
from admission.quota.line import OVERDUE, Rank

ROOT = Path(__file__).parents[2]
EXAMPLE = list(yaml.safe_load_all((ROOT / "manifests/examples/queue.yaml").read_text()))
RENEWAL, REPAIR, HOLD, LEAVE, REUSE = Trial
USUAL = [RENEWAL, REPAIR, HOLD]


def planned(*, policy=None, local=None, flavor_labels=None, accelerator=None, active=True, **spec):
    objects = deepcopy(EXAMPLE)
    by_kind = {each["kind"]: each for each in objects}
    by_kind["ClusterQueue"]["spec"] |= spec
    by_kind["LocalQueue"]["spec"] |= local or {}
    flavors = [each for each in objects if each["kind"] == "ResourceFlavor"]
    for flavor in flavors:
        flavor.setdefault("spec", {}).setdefault("nodeLabels", {}).update(flavor_labels or {})
    policies = {"flex": PolicySpec.read(policy or {}) if active else None}
    queue = Queue(by_kind["LocalQueue"], by_kind["ClusterQueue"], flavors, policies, "v1.34.1-gke.7+secret")
    return plan_for(queue, Options(accelerator, 1, "busybox", 7200), "abc")


def under(**rule):
    return {"admissionChecksStrategy": {"admissionChecks": [rule]}}


@pytest.mark.parametrize(
    ("queue", "said"),
    [
        ({"stopPolicy": "Hold"}, "is held"),
        ({"local": {"stopPolicy": "HoldAndDrain"}}, "is held"),
        ({"cohortName": "all", "preemption": {"reclaimWithinCohort": "Any"}}, "could preempt"),
        (under(name="built-in"), "no admission check of flexkeeper's"),
        (under(name="flex", onFlavors=["flex-start-tpu"]), "no flavor with GPUs"),
        ({"flavor_labels": {names.GPU_LABEL: "nvidia-b200"}, "accelerator": "nvidia-l4"}, "with nvidia-l4"),
        ({"active": False}, "not active"),
        ({"policy": {"source": "NodeByNode"}}, "source Queued"),
        ({"policy": {"runDuration": {"maxSeconds": 600}}}, "maxSeconds to 3600"),
    ],
)
def test_a_queue_that_will_not_do_is_refused_with_the_cause(queue, said):
    with pytest.raises(UserError, match=said):
        planned(**queue)


@pytest.mark.parametrize(
    ("queue", "accelerator", "trials", "node_hours"),
    [
        ({}, "nvidia-l4", [RENEWAL, REPAIR, HOLD], 12),
        (
            {"cohortName": "all", "preemption": {"reclaimWithinCohort": "LowerPriority"}},
            "nvidia-l4",
            USUAL,
            12,
        ),
        ({"flavor_labels": {names.GPU_LABEL: "nvidia-b200"}}, "nvidia-b200", USUAL, 12),
        ({"accelerator": "nvidia-tesla-t4"}, "nvidia-tesla-t4", USUAL, 12),
        ({"policy": {"nodeReuse": "SameNamespace"}}, "nvidia-l4", list(Trial), 15),
        ({"policy": {"recycling": {"maxRenewals": 0}}}, "nvidia-l4", [REPAIR, HOLD], 9),
        ({"policy": {"repair": {"scope": "AllNodes", "maxSpareNodes": 0}}}, "nvidia-l4", [RENEWAL], 3),
    ],
)
def test_the_plan_follows_the_queue(queue, accelerator, trials, node_hours):
    plan = planned(**queue)
    assert (plan.accelerator, plan.trials) == (accelerator, trials)
    said = "\n".join(describe(plan))
    assert f"at most {node_hours} node-hours" in said
    assert [trial for trial in Trial if f"job/verify-abc-{trial}" in said] == trials


@pytest.mark.parametrize("trial", Trial)
def test_each_job_has_deadlines_of_its_own_and_displaces_nobody(trial):
    plan = planned()
    metadata, priority = job_for(plan, trial)["metadata"], priority_class_for(plan)
    assert int(metadata["labels"]["kueue.x-k8s.io/max-exec-time-seconds"]) <= 75 * 60
    assert metadata["annotations"]["provreq.kueue.x-k8s.io/maxRunDurationSeconds"] == (
        "1800" if trial is REUSE else "3600"
    )
    assert metadata["annotations"]["flexkeeper.dev/max-wait-seconds"] == "7200"
    assert metadata["labels"]["kueue.x-k8s.io/priority-class"] == priority["metadata"]["name"]
    assert not may_displace(Rank(priority["value"], at(0), due=OVERDUE), QuotaSpec())
    assert may_displace(Rank(priority["value"] + 1, at(0), due=OVERDUE), QuotaSpec())


def test_no_job_is_like_another_so_none_asks_for_longer_than_was_planned():
    specs = [job_for(planned(), trial)["spec"] for trial in Trial]
    pod_sets = ([{"count": spec["parallelism"], "template": spec["template"]}] for spec in specs)
    assert len(set(map(likeness_of, pod_sets))) == len(Trial)


def at(minutes):
    return datetime(2030, 1, 1, tzinfo=UTC) + timedelta(minutes=minutes)


def request(label, pods, came):
    return RequestSeen(label, pods, at(came), at(came + 10))


def node(label, came, released, went, **fields):
    since = None if released is None else at(released)
    place = ("secret-pool", "secret-zone")
    return NodeSeen(
        label, at(came), at(went - 0.1), at(came + 60), place, False, at(went), released_at=since, **fields
    )


def pod(on, **fields):
    return PodSeen(node=on, ran=True, **fields)


def sound():
    """What a cluster that is as assumed shows, in minutes."""
    consuming, labelled = {"consumes": True, "confined": True}, {"by_label": True}
    renewal = JobSeen(
        {"a": request("a", 1, 0), "b": request("b", 1, 31)},
        {"secret-1": node("a", 0, 36, 46, used=True), "secret-2": node("b", 31, 37, 47, used=True)},
        {"1": pod("secret-1", **consuming), "2": pod("secret-2", **consuming)},
        at=at(37),
        renewals=1,
    )
    repair = JobSeen(
        {"c": request("c", 2, 0), "d": request("d", 1, 12)},
        {
            "secret-3": node("c", 0, 10, 20),
            "secret-4": node("c", 0, 14, 24),
            "secret-5": node("d", 12, 14, 24),
        },
        {
            "3": pod("secret-3", **consuming),
            "4": pod("secret-4", **consuming),
            "5": pod("secret-4", **labelled),
            "6": pod("secret-5", **labelled),
        },
        at=at(14),
        given_up="secret-3",
        resumed_at=at(13),
    )
    hold = JobSeen(
        {"e": request("e", 2, 0)},
        {"busy": node("e", 0, None, 61, used=True), "spare": node("e", 0, None, 61, held=True, marked=True)},
        {"7": pod("busy", **labelled)},
        at=at(61),
    )
    leave = JobSeen(
        {"f": request("f", 1, 0)},
        {"left": node("f", 0, 26, 36, used=True)},
        {"8": pod("left", **consuming)},
        at=at(10),
    )
    reuse = JobSeen(pods={"9": pod("left", **labelled)}, at=at(26), took_nodes=True)
    return Seen({RENEWAL: renewal, REPAIR: repair, HOLD: hold, LEAVE: leave, REUSE: reuse}, left={})


def changed(changes):
    """Each key is a path from a job, where * stands for every entry."""
    seen = sound()
    for path, value in changes.items():
        *steps, last = path.split(".")
        found = [seen.jobs if steps else seen]
        for step in steps:
            if step == "*":
                found = [entry for each in found for entry in each.values()]
            else:
                found = [each[step] if isinstance(each, dict) else getattr(each, step) for each in found]
        for each in found:
            if isinstance(each, dict):
                del each[last]
            else:
                setattr(each, last, value)
    return seen


def went(path, minutes, last_seen=None):
    return {f"{path}.gone_at": at(minutes), f"{path}.last_seen": at(last_seen or minutes - 0.1)}


def failed(path, reason, *, lasting):
    return {f"{path}.provisioned_at": None, f"{path}.failure": reason, f"{path}.lasting": lasting}


NEVER_CAME = {"renewal.requests": {}, "renewal.nodes": {}, "renewal.pods": {}}
NEVER_RAN = {"renewal.pods.*.ran": False}
NO_SUCCESSOR = {"renewal.nodes.secret-2": None, "renewal.pods.2": None, "renewal.renewals": 0}
NO_REPLACEMENT = {"repair.nodes.secret-5": None, "repair.resumed_at": None}
WITHDRAWN = {"repair.requests.d.provisioned_at": None, "repair.requests.d.present": False}
NOT_BOUND = {"repair.pods.5.ran": False}


def test_a_sound_cluster_passes_every_check():
    report = report_of(planned(), sound(), interrupted=False)
    assert [each.result for each in report.findings] == ["passed"] * len(CHECKS) + ["untested"] * len(
        UNTESTED
    )
    assert (report.exit_code, report.nodes, report.nodes_left, report.node_hours) == (0, 8, 0, 4.6)


@pytest.mark.parametrize(
    ("check", "changes", "result", "said"),
    [
        ("start", NEVER_CAME, None, ""),
        ("start", NEVER_CAME | {"renewal.rejected": "WaitLimitExceeded"}, None, ""),
        ("start", NEVER_CAME | {"renewal.rejected": "RequestFailed"}, "failed", "rejected (RequestFailed)"),
        ("start", NEVER_RAN, "failed", "no pod ran"),
        ("start", NEVER_RAN | {"renewal.at": at(15), "renewal.nodes.*.gone_at": None}, None, ""),
        ("start", NEVER_RAN | {"renewal.pods.1.waiting": "ImagePullBackOff"}, "unsettled", "--image"),
        ("consume", NEVER_CAME, None, ""),
        ("consume", {"renewal.pods.2.confined": False}, "failed", "lacked"),
        ("consume", {"renewal.spelt_out": True}, "unsettled", "already"),
        ("node-labels", {"renewal.nodes": {}}, "failed", "No node had"),
        ("node-labels", {"renewal.nodes": {}, "renewal.requests.a.booking_expired_at": None}, None, ""),
        ("node-labels", {"renewal.nodes.*.ends_at": None}, "failed", "stated no end"),
        ("node-labels", {"renewal.nodes.*.topology": True}, "passed", "also had gce-topology"),
        ("renewal", {"renewal.renewals": 0}, None, ""),
        ("renewal", {"renewal.pods.2.ran": False}, None, ""),
        ("renewal", {"renewal.pods.2.ran": False, "renewal.at": at(71)}, "failed", "did not run on it"),
        (
            "renewal",
            NO_SUCCESSOR | failed("renewal.requests.b", "InvalidArgument", lasting=True),
            "failed",
            "Invalid",
        ),
        ("renewal", NO_SUCCESSOR | failed("renewal.requests.b", "QuotaExceeded", lasting=False), None, ""),
        ("lost-node", NO_REPLACEMENT, None, ""),
        ("lost-node", {"repair.resumed_at": None}, None, ""),
        ("lost-node", {"repair.requests.d.pods": 2}, None, ""),
        (
            "lost-node",
            NO_REPLACEMENT | failed("repair.requests.d", "InvalidArgument", lasting=True),
            "failed",
            "GKE",
        ),
        (
            "lost-node",
            {"repair.nodes.secret-5.place": ("secret-pool", "other")},
            "failed",
            "another pool or zone",
        ),
        (
            "lost-node",
            NO_REPLACEMENT
            | {"repair.given_up": None, "repair.nodes.secret-4": None, "repair.pods.*.node": "secret-3"},
            "unsettled",
            "--gpus",
        ),
        ("label-binding", NOT_BOUND, None, ""),
        ("label-binding", NOT_BOUND | {"repair.at": at(34)}, "failed", "did not run"),
        ("label-binding", {"repair.pods.*.by_label": False, "repair.at": at(34)}, "failed", "not created"),
        ("label-binding", NOT_BOUND | {"repair.write_refused": True}, "failed", "refused"),
        ("held-nodes", went("hold.nodes.spare", 11), "failed", "removed after 11m"),
        ("held-nodes", went("hold.nodes.spare", 50, last_seen=5), None, ""),
        ("held-nodes", {"hold.nodes.spare.held": False, "hold.nodes.spare.released_at": at(0)}, None, ""),
        (
            "held-nodes",
            went("renewal.nodes.*", 91) | went("repair.nodes.*", 72) | went("leave.nodes.*", 60),
            "unsettled",
            "so did",
        ),
        ("held-nodes", {"hold.nodes.*.marked": False, "hold.write_refused": True}, "failed", "refused"),
        ("held-nodes", {"hold.nodes.spare": None}, "unsettled", "--gpus"),
        ("node-end", went("hold.nodes.busy", 59.5), "passed", "within"),
        ("node-end", went("hold.nodes.busy", 55), "failed", "5m before"),
        ("node-end", went("hold.nodes.busy", 55) | {"hold.at": at(45)}, None, ""),
        ("node-end", went("hold.nodes.busy", 55) | {"hold.nodes.busy.released_at": at(45)}, None, ""),
        ("node-end", went("hold.nodes.busy", 72), "failed", "still there"),
        ("node-end", went("hold.nodes.busy", 75, last_seen=40), "unsettled", "could not be read"),
        ("node-end", {"hold.nodes.busy.gone_at": None}, None, ""),
        ("clean-up", {"left": None}, None, ""),
        ("clean-up", {"left": {"PodTemplate": 2}}, None, ""),
        (
            "clean-up",
            {"left": {"PodTemplate": 2}, "left_for": timedelta(minutes=5)},
            "failed",
            "2 PodTemplates",
        ),
        ("reuse", {"reuse.at": at(20)}, None, ""),
        ("reuse", went("leave.nodes.left", 20), "failed", "removed 10m after"),
        ("reuse", went("leave.nodes.left", 11) | {"reuse.took_nodes": False}, "failed", "removed 1m after"),
        ("reuse", {"reuse.pods.9.ran": False}, "failed", "no pod of it ran"),
        ("reuse", {"reuse.pods": {}, "reuse.write_refused": True}, "failed", "got no label"),
        ("reuse", went("leave.nodes.left", 20) | {"reuse.took_nodes": False}, "unsettled", "not given"),
        ("reuse", {"leave.pods": {}, "leave.rejected": "WaitLimitExceeded"}, "unsettled", "rejected"),
        ("clean-up", {"repair.nodes.secret-4.gone_at": None}, None, ""),
        ("clean-up", went("repair.nodes.secret-4", 60), "failed", "still there after 45m"),
        ("clean-up", {"repair.nodes.secret-5": None}, "unsettled", "never found"),
    ],
)
def test_verdicts(check, changes, result, said):
    verdict = verdict_on(next(each for each in CHECKS if each.id == check), changed(changes))
    assert (verdict and verdict.result) == result
    assert said in (verdict.observed if verdict else "")


@pytest.mark.parametrize(
    ("trial", "changes", "said"),
    [
        *((trial, {}, None) for trial in Trial),
        (RENEWAL, NEVER_CAME, None),
        (RENEWAL, {"renewal.passed_by": True}, "earlier flavor"),
        (RENEWAL, {"renewal.rejected": "WaitLimitExceeded"}, "rejected"),
        (RENEWAL, {"renewal.write_refused": True}, None),
        (RENEWAL, NEVER_RAN, "did not start"),
        (
            RENEWAL,
            NO_SUCCESSOR | {"renewal.requests.b.provisioned_at": None, "renewal.at": at(71)},
            "ended first",
        ),
        (REPAIR, {"repair.requests.d.pods": 2}, "more nodes than were planned"),
        (REPAIR, {"repair.requests.d.pods": 2, "repair.requests.d.provisioned_at": None}, "more nodes"),
        (REPAIR, WITHDRAWN | {"repair.requests.d.pods": 2}, None),
        (REPAIR, {"repair.write_refused": True}, "could not go on"),
        (REPAIR, failed("repair.requests.d", "InvalidArgument", lasting=True), "InvalidArgument"),
        (REPAIR, failed("repair.requests.d", "ResourcePoolExhausted", lasting=False), None),
    ],
)
def test_a_job_that_can_settle_no_more_is_ended(trial, changes, said):
    why = verdicts.dead_end(trial, changed(changes).jobs[trial])
    assert said in why if said else why is None


@pytest.mark.parametrize(
    ("changes", "chosen"),
    [
        ({}, "secret-3"),
        ({"repair.given_up": "secret-3"}, None),
        ({"repair.requests.c.booking_expired_at": None}, None),
        ({"repair.pods.3.node": "someone-elses"}, None),
    ],
)
def test_only_a_node_of_the_job_is_given_up_once_and_after_the_booking(changes, chosen):
    assert verdicts.node_to_give_up(changed({"repair.given_up": None} | changes).jobs[REPAIR]) == chosen


def test_what_is_not_settled_is_never_reported_as_passed():
    plan = planned(policy={"repair": {"maxSpareNodes": 0}})
    waiting = Seen({trial: JobSeen(reason="WaitingForCapacity") for trial in plan.trials})
    report = report_of(plan, waiting, interrupted=False)
    found = {each.id: (each.result, each.observed) for each in report.findings}
    assert found["start"] == (
        "unsettled",
        "The run ended before this showed. The job's claim said WaitingForCapacity.",
    )
    assert found["held-nodes"] == ("untested", "The policy's repair.maxSpareNodes is 0.")
    assert (report.exit_code, {result for result, _ in found.values()}) == (3, {"unsettled", "untested"})


def test_the_report_has_no_name_and_no_message():
    seen = changed(
        NEVER_RAN
        | failed("repair.requests.d", "projects/secret is full", lasting=True)
        | {"renewal.pods.1.waiting": "secret", "hold.rejected": "secret", "hold.nodes": {}}
    )
    report = report_of(planned(accelerator="secret"), seen, interrupted=False)
    printed = json.dumps(report.to_json()) + "\n".join(line for line, _ in lines_of(report))
    assert [word for word in ("secret", "default", "verify-abc") if word in printed] == []
    assert (report.exit_code, report.kubernetes) == (1, "v1.34.1-gke.7")


def test_the_report_outlives_the_reader_of_the_progress():
    reading, writing = os.pipe()
    os.close(reading)
    program = "from admission.cli.verify.command import say; say('progress'); print('report')"
    done = subprocess.run([sys.executable, "-c", program], stdout=subprocess.PIPE, stderr=writing, text=True)
    os.close(writing)
    assert (done.returncode, done.stdout) == (0, "report\n")
