"""Every reason for which GKE fails a request, and what follows from it."""

import pytest

from admission.sources.failures import Response, classify
from tests.support.builders import OVERFLOW

LIMITS = """
    CannotExecuteObtainabilityStrategy ClusterNodeLimitExceeded NodepoolSizeReached OutOfResources
    QuotaExceeded LimitExceeded NoQueuedNodepoolAvailable ProvisioningRequestNotSchedulableInNodepool
"""
TRANSIENT = """
    NodepoolInBackoff NodepoolNotReady InternalErrorSkippedNodepool QueuingInfeasibleNoCapacity
    InternalErrorFailedToQueue ResourcePoolExhausted InternalError
    InternalErrorResizeRequestFailed MissingResizeRequest InternalErrorResizeRequestGotCancelled
    InternalErrorResizeRequestWasBeingDeleted InternalErrorResizeRequestWasCreating
    DuplicateResizeRequestName RequestWasCancelled InternalErrorUnexpectedState InternalErrorMissingDetails
    InternalErrorMissingBulkMig InternalErrorBulkMigNotInProgress InternalErrorBulkMigUnexpectedState
    IPSpaceExhausted
"""
UNKNOWN = "ConditionNotMet SomethingGoogleAddsLater"
PERMANENT = """
    ProvisioningRequestSingleZoneInfeasible MissingPodTemplates InvalidArgumentMaxRunDurationParseError
    ObtainabilityStrategyAndZoneIncompatible ObtainabilityStrategyUnsupported MultiplePodSetsUnsupported
    InvalidArgument UnsupportedOperation InvalidMachineType InvalidGPUType ZoneNotSupported PermissionDenied
    PermissionsError VMExternalIPAccessPolicyConstraint InvalidReservation
    ReservationNotFound ReservationNotReady ReservationCapacityExceeded ReservationIncompatible
"""
CLASSES = {
    Response.REJOIN: "WaitTimeExceeded",
    Response.WAIT: LIMITS + TRANSIENT,
    Response.RETRY: UNKNOWN,
    Response.REJECT: PERMANENT,
}


@pytest.mark.parametrize(
    ("reason", "response"),
    [(reason, response) for response, reasons in CLASSES.items() for reason in reasons.split()],
)
def test_class_of_each_reason(reason, response):
    failure = classify(reason, "What Google said")
    assert failure.response is response
    assert reason in failure.message
    assert "What Google said" in failure.message
    assert failure.remedy or reason in (TRANSIENT + UNKNOWN).split()


@pytest.mark.parametrize("reason", ["QuotaExceeded", "InternalErrorFailedToQueue"])
@pytest.mark.parametrize(
    ("message", "expected"),
    [
        (OVERFLOW, (Response.REJOIN, "ResizeQuotaExceeded")),
        (
            f'No stock; The remaining received errors: [QUOTA_EXCEEDED] "{OVERFLOW}"',
            (Response.REJOIN, "ResizeQuotaExceeded"),
        ),
        ("Quota 'CPUS' exceeded.  Limit: 24.0 in region us-east4.", (Response.WAIT, "CloudQuotaExceeded")),
    ],
)
def test_the_message_tells_quotas_apart_whatever_the_reason(reason, message, expected):
    failure = classify(reason, message)
    assert (failure.response, failure.reason) == expected


def test_under_obtainability_a_missing_request_may_be_an_overflow():
    assert classify("MissingResizeRequest", "", may_hide_overflow=True).response is Response.WAIT


@pytest.mark.parametrize(("listing", "pools"), [(", affected nodepools: b-2, a", ("a", "b-2")), ("", ())])
def test_full_pools_are_named(listing, pools):
    assert classify("NodepoolSizeReached", f"Max nodepool size reached{listing}").pools == pools


def test_googles_text_becomes_one_bounded_printable_line():
    message = classify("A\nB", "\x1b[2J\r\n" + "x" * 100_000).message
    assert message.isprintable()
    assert len(message) < 5000
