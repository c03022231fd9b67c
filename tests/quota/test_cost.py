"""What a request costs, whoever made it."""

import pytest

from admission.api.provisioning import ProvisioningRequest
from admission.quota.cost import holding_of, refused_at
from tests.support.builders import OVERFLOW, START, condition, quota, request

SPREAD = {"capacitySearchStrategy": "OBTAINABILITY"}
GPU_QUOTA = "Quota 'GPUS_ALL_REGIONS' exceeded.  Limit: 0.0 globally."

COSTS = {
    "just made": (request("r"), 1),
    "not yet accepted": (request("r", condition("Accepted", "False")), 1),
    "accepted": (request("r", "Accepted"), 1),
    "waiting on a GPU quota": (
        request("r", "Accepted", condition("Provisioned", "False", "QuotaExceeded")),
        1,
    ),
    "conditions filled in as False": (
        request("r", condition("Failed", "False"), condition("Provisioned", "False")),
        1,
    ),
    "provisioned": (request("r", "Accepted", "Provisioned"), 0),
    "booking expired": (request("r", "Accepted", "Provisioned", "BookingExpired"), 0),
    "revoked": (request("r", "Accepted", "Provisioned", "BookingExpired", "CapacityRevoked"), 0),
    "failed after acceptance": (request("r", "Accepted", "Failed"), 0),
    "another class": (request("r", "Accepted", kind="check-capacity.autoscaling.x-k8s.io"), 0),
    "bulk": (request("r", "Accepted", details={"ProvisioningMode": "bulk_mig"}), 0),
    "resize mode": (request("r", "Accepted", details={"ProvisioningMode": "resize_request"}), 1),
    "zones unknown": (request("r", parameters=SPREAD), 5),
    "zones known": (request("r", "Accepted", parameters=SPREAD, details={"CommittedZones": "a,b"}), 2),
    "one zone won": (request("r", "Provisioned", parameters=SPREAD, details={"CommittedZones": "a,b"}), 0),
    "empty strategy": (request("r", parameters={"capacitySearchStrategy": ""}), 1),
}


@pytest.mark.parametrize(("raw", "slots"), COSTS.values(), ids=COSTS)
def test_cost(raw, slots):
    holding = holding_of(ProvisioningRequest.read(raw), quota(obtainabilityZones=5))
    assert (holding.slots, holding.ours) == (slots, False)


@pytest.mark.parametrize(
    ("said", "refused"),
    [
        (condition("Failed", "True", "QuotaExceeded", OVERFLOW), True),
        (
            condition("Failed", "True", "InternalErrorFailedToQueue", f"googleapi: Error 403: {OVERFLOW}"),
            True,
        ),
        (condition("Failed", "True", "QuotaExceeded", GPU_QUOTA), False),
        (condition("Provisioned", "False", "QuotaExceeded", OVERFLOW), False),
    ],
)
def test_only_a_failure_that_names_this_quota_is_a_refusal(said, refused):
    assert refused_at(ProvisioningRequest.read(request("r", said))) == (START if refused else None)
