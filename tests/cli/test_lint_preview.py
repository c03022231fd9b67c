"""`lint --live` against the real controller in virtual time: what it foretells is what applying the policy does."""

import pytest

from admission.api.policy import PolicySpec
from admission.cli.cluster import Connection
from admission.cli.lint.preview.gather import preview
from admission.cli.lint.preview.report import lines_of
from admission.errors import InputError
from admission.kube import resources
from tests.support.builders import CHECK, NAMESPACE
from tests.support.lint import lint, run

LONG = {"provreq.kueue.x-k8s.io/maxRunDurationSeconds": "86400"}


def previewed(sim, name=CHECK, **spec):
    policies = {name: PolicySpec.read(spec)}
    return sim.call(lambda client: preview(Connection(client, NAMESPACE, ""), policies))[0]


def effects(found):
    return {job.job.removeprefix("job/"): job.effect for job in found.jobs}


@pytest.fixture
def scene(simulate):
    """One job runs, one has waited two hours for Google, one as long for a slot, and one has just come."""
    sim = simulate(1)
    jobs = {"running": sim.submit("running")}
    sim.run()
    sim.gke.provision(jobs["running"].request)
    jobs |= {name: sim.submit(name) for name in ("asked", "in-line")}
    sim.run(7200)
    jobs["new"] = sim.submit("new", annotations=LONG)
    sim.run()
    return sim, jobs


@pytest.mark.parametrize(
    ("spec", "rejected"),
    [
        ({"waitLimitSeconds": 3600}, {"asked", "in-line"}),
        ({"waitLimitSeconds": 86400}, set()),
        ({"runDuration": {"maxSeconds": 43200}}, {"new"}),
    ],
)
def test_it_names_exactly_the_jobs_that_the_policy_then_rejects(scene, spec, rejected):
    sim, jobs = scene
    found = previewed(sim, **spec)
    sim.run()
    assert all(job.active for job in jobs.values())

    sim.edit_policy(**spec)
    sim.run()

    assert {name for name, effect in effects(found).items() if effect == "rejected"} == rejected
    assert {name for name, job in jobs.items() if not job.active} == rejected
    assert found.harms == bool(rejected)


def test_it_says_what_changes_and_for_whom(scene):
    sim, _ = scene

    shorter = previewed(sim, runDuration={"defaultSeconds": 3600})
    renewing = previewed(sim, recycling={"action": "Renew"})

    assert (previewed(sim).jobs, previewed(sim).unaffected) == ([], 4)
    assert [line.plain for line in lines_of(shorter)] == [
        f"{NAMESPACE} job/in-line: would be changed",
        "  Run duration: 1h, not 7d.",
        f"Of 4 jobs under check {CHECK}, CapacityPolicy/{CHECK} would reject 0 and change 1. Nothing was applied.",
    ]
    assert (
        "Renewed and repaired: yes, not no."
        in next(j for j in renewing.jobs if j.job == "job/running").changes
    )


def test_a_job_that_kueue_still_holds_back_is_judged_too(sim):
    checks = {"admissionChecksStrategy": {"admissionChecks": [{"name": CHECK}]}}
    sim.store.create(resources.CLUSTER_QUEUES, {"metadata": {"name": "all"}, "spec": checks})
    local = {"metadata": {"name": "team", "namespace": NAMESPACE}, "spec": {"clusterQueue": "all"}}
    sim.store.create(resources.LOCAL_QUEUES, local)
    sim.submit("later", reserve=False, annotations=LONG, queueName="team")
    sim.submit("elsewhere", reserve=False, annotations=LONG, queueName="other")

    (job,) = previewed(sim, runDuration={"maxSeconds": 43200}).jobs

    assert (job.job, job.effect, job.awaits_quota) == ("job/later", "rejected", True)


def test_a_policy_that_would_stop_its_check_harms_and_one_that_no_check_names_does_not(sim):
    broken = {"preflight": {"disabledRules": ["no-such-rule"]}}

    assert "no preflight rule" in previewed(sim, **broken).problem
    unused = previewed(sim, "other", **broken)
    assert (unused.checks, unused.harms) == ([], False)


def test_the_cluster_is_not_asked_without_a_sound_policy(tmp_path):
    options = ("--live", "--kubeconfig", tmp_path / "absent")
    code, report = lint("kind: CapacityPolicy\nspec: {recyling: {}}", *options)
    assert (code, "previews" in report) == (1, False)
    with pytest.raises(InputError, match="files have none"):
        run("-", *options, input="kind: Service")
