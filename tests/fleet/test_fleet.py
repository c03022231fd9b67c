"""The rules pass the judge on fixed seeds and kept stories, and fail it once one of them is taken out."""

import ast
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from admission.lifecycle import execution
from admission.lifecycle.capacity import budget, holds
from admission.lifecycle.disruption import evictions
from admission.lifecycle.inputs import Inputs
from admission.quota import allocator
from admission.views import claim as claim_view
from tests.fleet.generate import generate
from tests.fleet.judge import judge
from tests.fleet.play import play
from tests.fleet.shrink import shrink
from tests.fleet.story import Story
from tests.fleet.troubles import TROUBLES

HERE = Path(__file__).parent
STORIES = sorted(path.stem for path in (HERE / "stories").glob("*.json"))
SEEDS, AT_A_TIME = 320, 20


def kept(name):
    return Story.from_json((HERE / "stories" / f"{name}.json").read_text())


def kinds_found(story):
    return {finding.kind for finding in judge(play(story))}


@pytest.mark.parametrize("first", range(0, SEEDS, AT_A_TIME))
def test_fixed_seeds_pass_the_judge(first):
    for seed in range(first, first + AT_A_TIME):
        assert judge(play(generate(seed))) == [], f"See python -m tests.fleet --seed {seed} --trace"


@pytest.mark.parametrize("name", STORIES)
def test_a_story_that_once_failed_passes_the_judge(name):
    assert judge(play(kept(name))) == []


@pytest.mark.parametrize(
    ("owner", "function", "without", "story", "kind"),
    [
        (evictions, "keep_good_nodes", lambda *_: None, "hold-during-a-repair", "good-node-given-up"),
        (
            holds,
            "hold_until_bound",
            lambda *_, **__: None,
            "workers-wait-for-an-earlier-stage",
            "good-node-given-up",
        ),
        (budget, "hold_back_purchase", lambda _: None, "pods-never-placed", "bought-in-vain"),
        (Inputs, "has_run", False, "wait-limit-during-a-repair", "wrongful-rejection"),
        (allocator, "may_displace", lambda *_: False, "new-job-holds-the-only-slot", "starved"),
        (execution, "_needs", lambda *_: True, "node-patches-refused-during-a-renewal", "good-node-given-up"),
        (claim_view, "activity_of", lambda _: None, "wait-limit-during-a-repair", "reader-untrue"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_judge_fails_once_a_rule_is_taken_out(monkeypatch, owner, function, without, story, kind):
    monkeypatch.setattr(owner, function, without)
    assert kind in kinds_found(kept(story))


def test_a_failing_story_is_shrunk_to_its_cause(monkeypatch):
    monkeypatch.setattr(evictions, "keep_good_nodes", lambda *_: None)
    cause = kept("hold-during-a-repair")
    (job,) = cause.jobs
    noise = replace(cause.troubles[0], kind="policy-edited", aim="", delay=0)
    crowded = replace(
        cause, jobs=(job, replace(job, name="other")), troubles=(noise, *cause.troubles), limit=50
    )
    shrunk = shrink(crowded, "good-node-given-up")
    assert (len(shrunk.jobs), shrunk.limit) == (1, 100)
    assert [each.kind for each in shrunk.troubles] == ["hold", "unready-node"]


def test_a_seed_always_plays_alike_and_its_story_can_be_kept():
    story = generate(7)
    assert Story.from_json(story.to_json()) == story == generate(7)
    assert play(story) == play(story)


def test_the_fixed_seeds_draw_every_trouble():
    assert {each.kind for seed in range(SEEDS) for each in generate(seed).troubles} == TROUBLES.keys()


def test_the_judge_imports_only_the_standard_library():
    own = {"tests.fleet.checks", "tests.fleet.history", "tests.fleet.records"}
    for path in (HERE / "judge.py", HERE / "history.py", HERE / "records.py", *HERE.glob("checks/*.py")):
        nodes = list(ast.walk(ast.parse(path.read_text())))
        imported = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
        imported |= {each.name for node in nodes if isinstance(node, ast.Import) for each in node.names}
        assert imported - own <= sys.stdlib_module_names, path.name
