"""How `lint` knows that MultiKueue will dispatch a job."""

import pytest
import yaml

from tests.support.lint import ROOT, ids

EXAMPLES = ROOT / "manifests/examples"


@pytest.mark.parametrize(
    ("spec", "queue", "expected"),
    [
        ({}, "queue", []),
        ({}, "multikueue-manager", ["multikueue-setting"]),
        ({"managedBy": "kueue.x-k8s.io/multikueue"}, "queue", ["multikueue-setting"]),
    ],
)
def test_a_wait_limit_on_the_job_itself_is_misplaced_only_under_multikueue(spec, queue, expected):
    job = yaml.safe_load((EXAMPLES / "renewing-job.yaml").read_text())
    job["metadata"]["annotations"]["flexkeeper.dev/max-wait-seconds"] = "3600"
    job["spec"] |= spec

    assert ids(job, EXAMPLES / f"{queue}.yaml") == expected
