"""A job on a MultiKueue worker: how it is paused and rejected, and what its next copy inherits."""

from dataclasses import replace

import pytest

from admission.api import names
from admission.api.claim import ClaimStatus
from admission.api.core import ChildJob, Job, Marks, Pod, Steering
from admission.api.failure_policy import Fatal
from admission.api.policy import PolicySpec
from admission.api.workload import PodSetUpdate
from admission.lifecycle.actions import DryRunPodDeletion, RecordEvent, SaveClaim, SetCheck, UntrackPod
from admission.lifecycle.decide import decide
from admission.lifecycle.inputs import Inputs
from admission.lifecycle.snapshot import Refusal
from admission.simulation.agenda import DAY, HOUR
from admission.simulation.scenario import JobSpec, Scenario
from admission.simulation.world import World
from tests.support.builders import DURATION, NAMESPACE, START, at, condition, pod_set
from tests.support.snapshots import REQUEST, UID, WEEK, capacity, node, request, snapshot, workload

LABEL = "job-label"
WAIT = names.MAX_WAIT_ANNOTATION


def copy(state="Pending", *conditions, annotations=None):
    """It has its job only once it is admitted."""
    found = workload(state, *conditions, podSets=[pod_set(annotations=annotations)])
    found.dispatched = True
    if "Admitted" in conditions:
        update = PodSetUpdate(
            name="main", labels={names.DISPATCHED_LABEL: "true"}, node_selector={names.CAPACITY_LABEL: LABEL}
        )
        found.status.admission_checks[0].pod_set_updates = (update,)
    else:
        found.metadata.owner_references = ()
    return found


def racing(found, status=None, **options):
    return replace(snapshot(found, status, **options), job=None)


def outcome(seen, second=0):
    """The claim as it is saved, and the other writes."""
    actions = decide(seen, at(second)).actions
    saved = next((each.claim.status for each in actions if isinstance(each, SaveClaim)), None)
    words = (
        f"SetCheck:{each.entry.state}" if isinstance(each, SetCheck) else type(each).__name__
        for each in actions
        if not isinstance(each, SaveClaim | RecordEvent)
    )
    return saved, " ".join(words)


WAITED = {"phase": "Waiting", "waitingSince": START}
HERE, EVERYWHERE = "SetCheck:Pending", "FinishWorkload"
REJECTIONS = {
    "a value that no policy takes": (racing(copy(annotations={DURATION: "1h"})), EVERYWHERE),
    "a value over this policy's cap": (
        racing(copy(annotations={DURATION: "7200"}), policy={"runDuration": {"maxSeconds": 600}}),
        HERE,
    ),
    "more spares than this policy allows": (
        racing(copy(annotations={names.SPARE_NODES_ANNOTATION: "9"})),
        HERE,
    ),
    "this worker's source": (racing(copy(), policy={"source": "NodeByNode"}), HERE),
    "the job's own wait limit": (racing(copy(annotations={WAIT: "60"}), WAITED), EVERYWHERE),
    "the limit of a job that may have trained elsewhere": (
        racing(copy(annotations={WAIT: "60", names.RENEW_ANNOTATION: "true"}), WAITED),
        HERE,
    ),
    "this policy's wait limit": (racing(copy(), WAITED, policy={"waitLimitSeconds": 60}), HERE),
    "this policy's wait limit, before the job's": (
        racing(copy(annotations={WAIT: "9000"}), WAITED, policy={"waitLimitSeconds": 60}),
        HERE,
    ),
    "this policy's wait limit, for a job that meant to fall back": (
        racing(
            copy(annotations={WAIT: "30", names.FALLBACK_QUEUE_ANNOTATION: "dear"}),
            WAITED,
            policy={"waitLimitSeconds": 60},
        ),
        HERE,
    ),
    "the nodes of its last copy have ended": (
        racing(
            copy(),
            predecessor=ClaimStatus.read({"phase": "Released", "conditions": [condition("Revoked")]}),
        ),
        EVERYWHERE,
    ),
}


@pytest.mark.parametrize(("seen", "expected"), REJECTIONS.values(), ids=REJECTIONS)
def test_a_rejection_ends_the_job_only_if_no_region_could_serve_it(seen, expected):
    saved, writes = outcome(seen, 100)

    assert (saved.phase, writes) == ("Rejected", expected)
    assert bool(saved.rejected_everywhere) == (expected == EVERYWHERE)


def test_a_job_with_a_fallback_queue_is_warned_and_waits_past_its_limit():
    seen = racing(copy(annotations={WAIT: "60", names.FALLBACK_QUEUE_ANNOTATION: "dear"}), WAITED)
    saved, _ = outcome(seen, 100)

    assert saved.phase == "Waiting"
    assert any("cannot move a job to another queue" in each for each in saved.warnings)


def test_the_next_copy_waits_out_the_backoff_of_the_last():
    setback = {"reason": "RequestFailed", "message": "No.", "at": START, "retryAt": at(60)}
    seen = racing(
        copy(), predecessor=ClaimStatus.read({"phase": "Released", "failures": 2, "setback": setback})
    )

    assert [(each.phase, each.failures) for each, _ in (outcome(seen, 59), outcome(seen, 60))] == [
        ("BackingOff", 2),
        ("Waiting", 2),
    ]


def test_an_evicted_copy_without_a_job_is_deleted():
    assert outcome(racing(copy("Pending", "Evicted")))[1] == "DeleteWorkload"
    assert outcome(snapshot(workload("Pending", "Evicted")))[1] == ""


@pytest.mark.parametrize(("second", "state"), [(1, "Pending"), (5, "Rejected")])
def test_a_job_that_was_evicted_from_its_worker_asks_for_nothing_and_is_given_back(second, state):
    requeued = workload()
    requeued.dispatched = True
    stop = {"reason": "NodesEnding", "method": "Requeue", "stopAt": START, "stoppingSince": START}
    status = {
        "phase": "HandingOver",
        "capacity": capacity(came=0),
        "handover": stop | {"keepUntil": at(HOUR)},
    }
    seen = snapshot(requeued, status | {"reservation": "earlier"}, request("Provisioned"), node())
    saved, writes = outcome(seen, second)

    assert (saved.reason, saved.renewals, writes) == ("RacesAgain", 1, f"SetCheck:{state} Delete")
    assert decide(seen, at(second)).ask is None


def on_its_nodes(*pods, labelled=False, refused=(), job=None, **status):
    nodes = capacity(came=0)
    nodes["requests"][0]["sharedLabel"] = LABEL
    marks = Marks("claim-uid", LABEL, NAMESPACE) if labelled else Marks("claim-uid")
    host = node()
    host = replace(host, marks=marks, labels=host.labels | {names.CLAIM_UID_LABEL: "claim-uid"})
    status = {"phase": "Ready", "capacity": nodes} | status
    refusals = [Refusal(kind, "Denied.") for kind in refused]
    seen = snapshot(copy("Ready", "Admitted"), status, request("Provisioned"), host, *pods, refusals=refusals)
    return replace(seen, job=Job("job-job", job or {}))


POD = Pod(NAMESPACE, "pod", UID, "main", REQUEST, owner_uid="job-job", running_since=START, ready_since=START)
TRACKED = replace(POD, name="peer", tracked=True)
STOP = {
    "handover": {"reason": "NodesEnding", "method": "Pause", "stopAt": START, "stoppingSince": START},
    "trainingSince": START,
}
PAUSES = {
    "the label comes off first": (on_its_nodes(TRACKED, labelled=True, **STOP), 1, "MarkNode", False),
    "no pod is deleted while one is tracked": (on_its_nodes(POD, TRACKED, **STOP), 1, "UntrackPod", False),
    "then they are deleted": (on_its_nodes(POD, **STOP), 1, "DeletePod", False),
    "their replacements are left": (on_its_nodes(replace(TRACKED, node=None), **STOP), 1, "", True),
    "a refusal does not stop a job that trains": (
        on_its_nodes(TRACKED, refused=["Pod"], **STOP),
        DAY,
        "UntrackPod",
        False,
    ),
    "until its nodes end": (
        on_its_nodes(TRACKED, refused=["Pod"], **STOP),
        WEEK - 5,
        "MarkNode SetCheck:Retry",
        False,
    ),
}


@pytest.mark.parametrize(("seen", "second", "expected", "paused"), PAUSES.values(), ids=PAUSES)
def test_a_pause_goes_step_by_step_and_leaves_the_workload_admitted(seen, second, expected, paused):
    saved, writes = outcome(seen, second)

    assert (writes, saved.pods_paused) == (expected, paused)


def test_a_job_whose_claim_is_deleted_while_it_has_no_nodes_is_requeued():
    assert outcome(snapshot(copy("Ready", "Admitted")))[1] == "SetCheck:Retry"


def test_the_winner_says_which_settings_came_too_late():
    saved, _ = outcome(on_its_nodes(labelled=True, job={WAIT: "60", names.RENEW_ANNOTATION: "true"}))

    (warning,) = saved.warnings
    assert WAIT in warning
    assert "Move it to the pod template" in warning


def worker(**scenario):
    return World(Scenario(**{"waits": lambda _: lambda at, nodes: 60, "fault_rate": 0} | scenario), "seed")


def requests_made(world):
    made = []
    world.cluster.on_request.append(lambda job, old, new: old or made.append(world.agenda.seconds))
    return made


def test_racing_again_does_not_lift_the_limit_on_purchases():
    world = worker(pods_ready_seconds=1800)
    made = requests_made(world)
    world.submit(JobSpec(2, dispatched=True), "job")
    world.jobs["job"].job.pods.hindrances.waiting = "ImagePullBackOff"
    world.agenda.run(DAY)

    # Three at once, and then after two hours and after six.
    assert len(made) == 5


def test_nothing_is_bought_ahead_for_a_job_that_only_a_requeue_can_move():
    world = worker(policy=PolicySpec.read({"recycling": {"handover": "Requeue"}}))
    made = requests_made(world)
    world.submit(JobSpec(2, dispatched=True), "job")
    world.agenda.run(6 * DAY)
    (claim,) = world.cluster.claims["job"].values()
    assert (claim.status.reason, len(made)) == ("RacesAgain", 1)

    world.agenda.run(8 * DAY)
    (claim,) = world.cluster.claims["job"].values()
    assert (claim.status.renewals, len(made)) == (1, 2)
    assert claim.status.training_since


@pytest.mark.parametrize(("portable", "copies"), [("true", 2), ("false", 1)])
def test_a_job_that_is_stopped_for_long_races_again_if_its_checkpoints_are_portable(portable, copies):
    waits = iter([60])
    world = worker(waits=lambda _: lambda at, nodes: next(waits, WEEK))
    seen = set()
    world.cluster.on_claim.append(lambda job, old, new: new and seen.add(new.metadata.uid))
    world.submit(JobSpec(2, dispatched=True, annotations={names.PORTABLE_ANNOTATION: portable}), "job")
    world.agenda.run(HOUR)
    world.machines.fail(world.jobs["job"].job.pods.node_of(0), None)

    world.agenda.run(6 * HOUR)
    assert len(seen) == 1
    world.agenda.run(2 * DAY)
    assert len(seen) == copies


@pytest.mark.parametrize("second", [HOUR, WEEK + 10])
def test_a_copy_whose_nodes_go_before_its_job_comes_is_given_back_and_does_not_fail_the_job(second):
    admitted = copy("Ready", "Admitted")
    admitted.metadata.owner_references = ()
    seen = snapshot(admitted, {"phase": "Ready", "capacity": capacity(came=0)}, request("Provisioned"))
    saved, writes = outcome(replace(seen, job=None), second)

    assert (saved.reason, writes) == ("RacesAgain", "SetCheck:Retry Delete")


def test_no_wait_limit_applies_to_a_job_that_ran_under_an_earlier_copy():
    before = ClaimStatus.read({"phase": "Released", "startedAt": START})
    first, _ = outcome(racing(copy(annotations={WAIT: "60"}), predecessor=before))
    saved, writes = outcome(racing(copy(annotations={WAIT: "60"}), first.to_json()), 100)

    assert (saved or first).phase == "Waiting"
    assert EVERYWHERE not in writes


def test_a_job_with_a_wait_limit_is_told_to_say_on_its_template_that_it_renews():
    seen = on_its_nodes(labelled=True, job={names.RENEW_ANNOTATION: "true"})
    saved, _ = outcome(replace(seen, workload=copy("Ready", "Admitted", annotations={WAIT: "60"})))

    (warning,) = saved.warnings
    assert f"{names.RENEW_ANNOTATION} is on the job itself" in warning


@pytest.mark.parametrize(
    ("fatal_to", "ended", "paused"), [("head", False, False), ("head", True, True), ("main", False, True)]
)
def test_a_jobset_is_not_paused_around_a_cpu_pod_whose_exit_would_fail_it(fatal_to, ended, paused):
    roles = {"head": Steering(), "main": Steering()}
    seen = replace(on_its_nodes(), job=Job("job-job", roles=roles, fatal_failures={fatal_to: Fatal.CRASH}))
    children = [ChildJob("head", "job-job", "head", ended=ended), ChildJob("main", "job-job", "main")]
    seen.cluster.children_of_jobset = lambda _: children

    assert Inputs(seen, seen.workload, START).may_pause is paused


def test_a_refused_copy_joins_the_race_once_the_policy_allows_it():
    long, capped = copy(annotations={DURATION: "7200"}), {"runDuration": {"maxSeconds": 600}}
    refused = outcome(racing(long, policy=capped))[0].to_json() | {"grants": 0}

    assert outcome(racing(long, refused, policy=capped), HOUR)[0] is None
    assert outcome(racing(long, refused), HOUR)[0].phase == "Waiting"
    # What GKE has answered is not asked again.
    assert outcome(racing(long, refused | {"grants": 1}), HOUR)[0] is None


def test_a_worker_that_may_not_delete_pods_buys_one_successor_and_requeues_the_job_at_the_end():
    world = worker()
    made, perform = requests_made(world), world.api.perform
    world.api.perform = lambda job, action: (
        "Denied." if isinstance(action, UntrackPod | DryRunPodDeletion) else perform(job, action)
    )
    world.submit(JobSpec(2, dispatched=True), "job")
    world.agenda.run(6 * DAY)
    (claim,) = world.cluster.claims["job"].values()
    assert (claim.status.reason, len(made)) == ("WriteRefused", 2)
    assert claim.status.training_since

    world.agenda.run(WEEK + HOUR)
    (claim,) = world.cluster.claims["job"].values()
    assert claim.status.renewals == 1
    assert claim.status.training_since
