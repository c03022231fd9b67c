"""What a shutdown takes for idle, and what it does when a release fails."""

from contextlib import nullcontext
from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

from admission.api import names
from admission.api.claim import CapacityClaim
from admission.api.core import Marks, Node, Pod
from admission.api.groups import BEGUN_ANNOTATION, GroupLease
from admission.api.slices import Slice
from admission.api.unlabelled import UnlabelledPod
from admission.api.workload import Workload
from admission.cli.main import app
from admission.cli.shutdown.plan import Inventory, plan_shutdown
from admission.cli.shutdown.release import release
from admission.cli.shutdown.report import lines_of, report_of
from admission.cli.shutdown.stop import require_right_namespace
from admission.errors import UserError
from admission.gcp.errors import ComputeError
from admission.kube.client import ApiError
from tests.support.builders import START, condition

GROUP = "projects/p/regions/r/instanceGroupManagers/g"


def workload(state="Ready", *conditions):
    update = {
        "name": "main",
        "labels": {names.WORKLOAD_UID_LABEL: "w"},
        "nodeSelector": {names.CAPACITY_LABEL: "now"},
    }
    status = {
        "conditions": [condition(kind) for kind in ("QuotaReserved", *conditions)],
        "admission": {"clusterQueue": "q"},
        "admissionChecks": [{"name": "flex", "state": state, "podSetUpdates": [update]}],
    }
    return Workload.read({"metadata": {"name": "train", "namespace": "team", "uid": "w"}, "status": status})


def claim():
    def capacity(request):
        need = {"podSets": ["main"], "count": 1, "accelerator": "tpu7x", "slots": 0, "name": request}
        return {"generation": 1, "terms": {"source": "DynamicSlice"}, "requests": [need]}

    owner = {"apiVersion": "v", "kind": "Workload", "name": "train", "uid": "w"}
    return CapacityClaim.read(
        {
            "metadata": {"name": "c", "namespace": "team", "uid": "c"},
            "spec": {"workload": owner, "admissionCheck": "flex"},
            "status": {"capacity": capacity("current"), "successor": capacity("next")},
        }
    )


def tracked(kind, request, **annotations):
    metadata = {
        "name": request,
        "uid": f"{kind.__name__}-{request}",
        "labels": {names.CLAIM_UID_LABEL: "c", names.WORKLOAD_UID_LABEL: "w"},
        "annotations": {names.REQUEST_ANNOTATION: request, names.INSTANCE_GROUP_ANNOTATION: GROUP}
        | annotations,
    }
    return kind.read({"metadata": metadata})


def pod(node="n", **fields):
    return Pod("team", "p", "w", node=node, instance_group=GROUP, **fields)


@pytest.mark.parametrize(
    ("request_name", "seen", "idle"),
    [
        ("current", {"workloads": [workload("Ready", "Admitted")]}, False),
        ("current", {"workloads": [workload("Ready")]}, False),
        ("current", {"workloads": [workload("Ready")], "claims": []}, False),
        ("current", {"unreadable": {"w": "spoilt"}}, False),
        ("current", {"pods": [pod(deleting=True)]}, False),
        ("next", {"workloads": [workload("Ready", "Admitted")]}, True),
        ("current", {"workloads": [workload("Pending")]}, True),
        ("current", {"workloads": [workload("Ready", "Admitted", "Finished")]}, True),
        ("current", {"workloads": [workload("Ready", "Evicted")]}, True),
        ("current", {"pods": [pod(ended=True)]}, True),
    ],
)
def test_hardware_is_idle_unless_its_job_may_use_it_or_a_pod_still_does(request_name, seen, idle):
    found, lease = tracked(Slice, request_name), tracked(GroupLease, request_name)
    nodes = [Node("n", {names.SLICE_LABEL: request_name})]

    plan = plan_shutdown(
        Inventory(**{"claims": [claim()]} | seen, nodes=nodes, slices=[found], leases=[lease])
    )

    released, kept = (plan.idle_slices, plan.idle_groups), (plan.busy_slices, plan.busy_groups)
    assert (released, kept)[:: 1 if idle else -1] == (([found], [lease]), ([], []))


def test_every_hold_of_ours_is_lifted_and_only_labels_that_no_job_needs():
    nodes = [
        Node("busy", marks=Marks("c", "now", "team", START)),
        Node("spare", marks=Marks("c", "now", "team", START)),
        Node("successor", marks=Marks("c", "next", "team", START)),
        Node("pinned-by-an-admin", marks=Marks("c", "now", "team"), held_by_others=True),
        Node("foreign", held_by_others=True),
    ]

    plan = plan_shutdown(
        Inventory(nodes=nodes, workloads=[workload("Ready", "Admitted")], pods=[pod("busy")])
    )

    changes = {one.node.name: (one.hold, one.labels) for one in plan.nodes}
    assert changes == {"busy": (True, False), "spare": (True, False), "successor": (True, True)}
    report = report_of(plan, {})
    assert [item.name for item in report.released] == ["spare", "successor"]
    assert [(item.name, item.job) for item in report.kept] == [("busy", "team workload/train")]


@pytest.mark.parametrize(
    ("begun", "outcome", "calls"),
    [
        (True, "ours", ["resize", "Lease", "Slice"]),
        (False, "ours", ["Lease", "Slice"]),
        (True, "gke's", ["Lease", "Slice"]),
        (True, ComputeError(403, "denied"), ["Slice"]),
        (True, ComputeError(404, "no template"), ["Slice"]),
    ],
)
async def test_only_a_group_that_we_filled_is_emptied_and_a_failure_stops_nothing_else(begun, outcome, calls):
    made = []

    async def describe(path):
        if isinstance(outcome, ComputeError):
            raise outcome
        return SimpleNamespace(owned_by_gke=outcome == "gke's")

    async def resize(path, size, request_id):
        made.append("resize" if (path, size) == (GROUP, 0) else size)

    async def delete(resource, *_, uid):
        made.append(resource.kind)

    lease = tracked(GroupLease, "current", **({BEGUN_ANNOTATION: "true"} if begun else {}))
    plan = plan_shutdown(Inventory(slices=[tracked(Slice, "current")], leases=[lease]))

    failures = await release(
        SimpleNamespace(delete=delete), SimpleNamespace(describe=describe, resize=resize), plan
    )

    assert made == calls
    by_hand = "gcloud compute instance-groups managed resize g --size 0 --region r --project p"
    assert (by_hand in "\n".join(lines_of(report_of(plan, failures)))) is isinstance(outcome, ComputeError)


def test_an_adopted_job_is_listed_with_its_nodes_and_one_without_a_claim_is_not():
    nodes = [Node("adopted", marks=Marks("c", "", "team", START)), Node("head"), Node("foreign")]
    pods = [
        UnlabelledPod("team", "worker", "", node="adopted", workload_name="train", consumes="old"),
        UnlabelledPod("team", "head", "", node="head", workload_name="train"),
        UnlabelledPod("other", "worker", "", node="foreign", workload_name="train", consumes="old"),
    ]

    plan = plan_shutdown(
        Inventory([claim()], nodes=nodes, workloads=[workload("Pending", "Admitted")], unlabelled_pods=pods)
    )

    report = report_of(plan, {})
    assert [(item.name, item.job) for item in report.kept] == [("adopted", "team workload/train")]
    assert report.released == []


@pytest.mark.parametrize(
    ("found", "refused"),
    [(["ml-infra"], True), (["ml-infra", "given"], False), ([], False), (ApiError(403, "", "no"), False)],
)
async def test_it_refuses_a_namespace_other_than_the_controllers(found, refused):
    async def leases(resource, *, fields):
        if isinstance(found, ApiError):
            raise found
        return [{"metadata": {"namespace": namespace}} for namespace in found]

    with pytest.raises(UserError, match="in namespace ml-infra") if refused else nullcontext():
        await require_right_namespace(SimpleNamespace(list=leases), "given")


def test_with_nobody_to_ask_it_needs_a_yes(tmp_path):
    result = CliRunner().invoke(app, ["shutdown", f"--kubeconfig={tmp_path / 'absent'}"])
    assert "Give --yes or --dry-run" in str(result.exception)
