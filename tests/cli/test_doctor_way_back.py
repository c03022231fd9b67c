"""Going back to the built-in check. e2e/test_migration.py runs these edits against real Kueue."""

import io
import json
import random
import shlex
from copy import deepcopy
from dataclasses import replace
from itertools import product

import pytest
from rich.console import Console

from admission.cli.doctor.findings import Diagnosis
from admission.cli.doctor.render import draw
from admission.cli.doctor.setup import RunningJob
from admission.cli.doctor.way_back import way_back
from admission.preflight.queues import Queue
from tests.support.doctor import GPU, SOUND, TPU, managing

AUDIT = {"metadata": {"name": "audit"}, "spec": {"controllerName": "example.com/audit"}}
RUNS = RunningJob("team/train", "queue", frozenset({"ordinary", "dws"}))


def flavor(name, resource, **more):
    return {"name": name, "resources": [{"name": resource, "nominalQuota": 8, **more}]}


def queue(name="queue", cohort=None, **on):
    limits = {"lendingLimit": 4} if cohort else {}
    groups = [[flavor("ordinary", "cpu")], [flavor("reserved", GPU), flavor("dws", GPU, **limits)]]
    rules = [{"name": check} | ({"onFlavors": flavors} if flavors else {}) for check, flavors in on.items()]
    spec = {"resourceGroups": [{"flavors": each} for each in groups], "cohortName": cohort}
    return {
        "metadata": {"name": name, "generation": 7},
        "spec": spec | {"admissionChecksStrategy": {"admissionChecks": rules}},
    }


def cluster(*queues, running=(RUNS,), **change):
    flavors = [{"metadata": {"name": name}} for name in ("ordinary", "reserved", "dws", "dws-again")]
    given = {"checks": [*SOUND.checks, AUDIT], "flavors": flavors, "policies": managing(GPU)} | change
    return replace(SOUND, queues=queues, running=running, **given)


def edited(raw, fix):
    """The queue after the fix's last command."""
    guard, *steps = json.loads(shlex.split(fix.partition("Run: ")[2])[-1])
    assert guard == {"op": "test", "path": "/metadata/generation", "value": 7}
    raw = deepcopy(raw)
    for step in steps:
        *parents, leaf = step["path"].split("/")[1:]
        holder = raw
        for parent in parents:
            holder = holder[parent]
        holder[leaf] = step["value"]
    return raw


def checks_of(raw, flavors):
    return {name for name, under in Queue.of(raw).flavors_by_check.items() if under & set(flavors)}


def offers(raw):
    """Every choice of flavors that a new job with GPUs can get."""
    groups = raw["spec"]["resourceGroups"]
    return list(
        product(*([f["name"] for f in g["flavors"] if f["resources"][0]["nominalQuota"]] for g in groups))
    )


@pytest.mark.parametrize("seed", range(24))
def test_the_safe_edit_gives_no_running_job_to_the_built_in_and_no_new_job_to_both_checks(seed):
    choose = random.Random(seed).choice
    on = {"flex": choose([[], ["dws"], ["dws", "reserved"]]), "audit": choose([[], ["dws"]])}
    before = queue(cohort=choose([None, "all"]), **on)
    setup = cluster(before, policies=choose([managing(), managing(GPU)]))

    (found,) = way_back(setup)

    after = edited(before, found.fix)
    assert (found.level, "team/train" in found.message) == ("warning", True)
    assert all(checks_of(after, old) == checks_of(before, old) for old in offers(before))
    for old, new in zip(offers(before), offers(after), strict=True):
        assert checks_of(after, new) == {
            {"flex": "theirs"}.get(name, name) for name in checks_of(before, old)
        }
    *_, copy, closed = after["spec"]["resourceGroups"][1]["flavors"]
    assert copy == before["spec"]["resourceGroups"][1]["flavors"][1] | {"name": "dws-again2"}
    nothing = {"nominalQuota": 0} | ({"borrowingLimit": 0} if before["spec"]["cohortName"] else {})
    assert closed["resources"] == [{"name": GPU, **nothing}]
    assert ({"name": "audit"} in after["spec"]["admissionChecksStrategy"]["admissionChecks"]) is not on[
        "audit"
    ]
    assert list(way_back(replace(setup, queues=[after]))) == []


@pytest.mark.parametrize(
    "setup",
    [
        cluster(queue(cohort="all", flex=["dws"]), queue("neighbour", "all")),
        cluster(
            queue(flex=["dws"]), flavors=[{"metadata": {"name": "dws"}, "spec": {"topologyName": "racks"}}]
        ),
    ],
    ids=["a neighbour could preempt", "topology"],
)
def test_where_no_edit_is_safe_the_queue_is_to_be_emptied_first(setup):
    (found,) = way_back(setup)
    assert ("stopPolicy: Hold" in found.fix, "kubectl" in found.fix) == (True, False)


@pytest.mark.parametrize(
    ("setup", "levels"),
    [
        (cluster(queue(flex=["dws"]), running=[]), []),
        (cluster(queue(flex=["reserved"])), []),
        (cluster(queue(theirs=["dws"])), []),
        (cluster(queue(flex=["dws"]), checks=SOUND.checks[:1]), []),
        (cluster(queue(flex=["dws"]), configs=managing(TPU, name="theirs")), []),
        (cluster(queue(flex=["dws"]), queue("other", theirs=[])), ["ok"]),
        (cluster(queue(flex=["dws"]), running=None), ["unknown"]),
    ],
)
def test_there_is_no_warning_without_the_hazard(setup, levels):
    assert [one.level for one in way_back(setup)] == levels


def test_a_swap_that_was_made_under_running_jobs_is_an_error_and_is_undone():
    swapped = queue(audit=[], theirs=["dws"])
    (found,) = way_back(cluster(swapped, running=[replace(RUNS, pending_checks=frozenset({"theirs"}))]))
    assert (found.level, "team/train" in found.message) == ("error", True)
    assert edited(swapped, found.fix) == queue(audit=[], flex=["dws"])


def test_the_edit_can_be_pasted_from_a_narrow_terminal_however_long_it_is():
    large = queue(flex=["dws"])
    large["spec"]["resourceGroups"][1]["flavors"] += [flavor(f"other-{n}", GPU) for n in range(60)]
    (found,) = way_back(cluster(large))
    command, screen = found.fix.partition("Run: ")[2], io.StringIO()

    draw(Console(file=screen, width=60), Diagnosis(ok=True, findings=[found]))

    assert len(command) > 4096
    assert command in map(str.strip, screen.getvalue().splitlines())
