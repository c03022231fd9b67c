"""Per-job annotations, the run duration and the lead time."""

import pytest

from admission.demand.errors import RejectedError
from admission.demand.settings import (
    gather_annotations,
    lead_time,
    policy_problem,
    read_settings,
    run_duration,
)
from tests.support.builders import DURATION, LEAD_TIME, STRATEGY, policy

WEEK = 604800
VALID_UNTIL = "provreq.kueue.x-k8s.io/ValidUntilSeconds"


@pytest.mark.parametrize(
    ("annotation", "execution", "spec", "expected"),
    [
        pytest.param("7200", 100, {"runDuration": {"defaultSeconds": 900}}, 7200, id="the annotation"),
        pytest.param("600", None, {}, 600, id="the least"),
        pytest.param(str(WEEK), None, {}, WEEK, id="the most"),
        pytest.param(
            None, 3600, {"runDuration": {"defaultSeconds": 900}}, 4500, id="execution time and margin"
        ),
        pytest.param(None, 10, {"runDuration": {"startupMarginSeconds": 0}}, 600, id="raised to GKE's least"),
        pytest.param(None, WEEK, {}, WEEK, id="cut to GKE's most"),
        pytest.param(None, 9000, {"runDuration": {"maxSeconds": 3600}}, 3600, id="cut to the policy's most"),
        pytest.param(None, None, {"runDuration": {"defaultSeconds": 900}}, 900, id="the policy"),
        pytest.param(None, None, {"parameters": {"maxRunDurationSeconds": "800"}}, 800, id="its parameter"),
        pytest.param(None, None, {}, WEEK, id="nothing said"),
    ],
)
def test_run_duration(annotation, execution, spec, expected):
    settings = read_settings({DURATION: annotation} if annotation else {}, policy(**spec))
    assert run_duration(settings, execution, policy(**spec)) == expected


@pytest.mark.parametrize(
    ("annotation", "life", "expected"),
    [(None, WEEK, 259200), (None, 600, 300), ("60", 600, 60), ("500", 600, 500), ("600", 600, 300)],
)
def test_lead_time_is_shortened_to_suit_a_short_run(annotation, life, expected):
    settings = read_settings({LEAD_TIME: annotation} if annotation else {}, policy())
    assert lead_time(settings, life, policy()) == expected


@pytest.mark.parametrize(
    ("key", "value"),
    [
        *((DURATION, v) for v in ["", "1h", "599", "86401", "-600", "600.0", "1_000", "६००", "6\x1b[0m"]),
        pytest.param(DURATION, "9" * 5000, id="very long"),
        (VALID_UNTIL, "-1"),
        (VALID_UNTIL, "soon"),
        (STRATEGY, "obtainability"),
        (LEAD_TIME, "0"),
        (LEAD_TIME, "7201"),
        pytest.param("provreq.kueue.x-k8s.io/other", "x" * 256, id="too long for a parameter"),
    ],
)
def test_a_bad_annotation_is_named_with_a_remedy(key, value):
    capped = policy(runDuration={"maxSeconds": 86400}, recycling={"maxLeadTimeSeconds": 7200})
    with pytest.raises(RejectedError, match=f"^Annotation {key} is .* Set it to ") as caught:
        read_settings({key: value}, capped)
    assert str(caught.value).isprintable()
    assert len(str(caught.value)) < 300


def test_the_run_duration_counts_towards_the_hundred_parameters():
    annotations = {f"provreq.kueue.x-k8s.io/p{number}": "" for number in range(99)}
    assert len(read_settings(annotations, policy()).parameters) == 99
    with pytest.raises(RejectedError, match="at most 100"):
        read_settings(annotations, policy(parameters={"one-more": ""}))


def test_templates_must_agree_unless_the_job_settles_it():
    templates = [{DURATION: "600", "unrelated": "a"}, {DURATION: "700", "unrelated": "b"}]
    assert gather_annotations({DURATION: "800"}, templates) == {DURATION: "800"}
    with pytest.raises(RejectedError, match="'600' and '700'"):
        gather_annotations({}, templates)


def test_a_policy_is_held_to_the_same_rules_for_gkes_class_only():
    parameters = {"maxRunDurationSeconds": "1h"}
    assert "maxRunDurationSeconds is '1h'" in policy_problem(policy(parameters=parameters))
    assert policy_problem(policy(parameters=parameters, provisioningClassName="other.example.com")) is None
