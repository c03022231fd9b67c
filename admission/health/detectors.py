"""Every detector. Each cause that one yields has a row in api/causes.py."""

from admission.health import accelerators, crashes, maintenance, placement, readiness, requested, signals
from admission.health.issues import Detector, Facts, NodeIssue

DETECTORS: tuple[Detector, ...] = (
    readiness.not_ready,
    readiness.lost_twice,
    maintenance.scheduled_maintenance,
    signals.signalled,
    accelerators.missing_accelerators,
    placement.cordoned,
    placement.refusing,
    crashes.blamed,
    requested.reported,
)


def issues_in(facts: Facts) -> list[NodeIssue]:
    return [issue for detect in DETECTORS for issue in detect(facts)]
