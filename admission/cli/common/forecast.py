"""What recent waits say of one job. Pure."""

from collections.abc import Iterable, Mapping
from typing import Self

from admission.api import names
from admission.api.capacity import Capacity
from admission.api.provisioning import ProvisioningRequest
from admission.api.text import counted
from admission.cli.common.visible import VisibleObjects
from admission.cli.terminal import roughly
from admission.forecast.estimate import Estimate
from admission.forecast.history import WaitClass
from admission.forecast.requests import accelerator_of


class Forecast(Estimate):
    """The wait in Google's queue, from the making of a request until its nodes come."""

    accelerator: str
    size: str
    """The range of pods in a request."""
    outlasted: bool = False
    """Whether the job's request has waited longer than the upper bound already."""

    @classmethod
    def of(cls, wait_class: WaitClass, estimate: Estimate) -> Self:
        return cls(**dict(estimate), **wait_class._asdict())

    def slowness(self) -> tuple[bool, int]:
        return self.median_seconds is None, self.median_seconds or 0

    @property
    def subject(self) -> str:
        return f"{self.accelerator}, {self.size} {'pod' if self.size == '1' else 'pods'}"

    @property
    def brief(self) -> str:
        longest = roughly(self.longest_seconds)
        if self.median_seconds is None:
            return f"most not served yet, longest {longest}"
        if self.upper_bound_seconds is None:
            return f"median {roughly(self.median_seconds)}, some over {longest}"
        return f"median {roughly(self.median_seconds)}, 9 in 10 within {roughly(self.upper_bound_seconds)}"

    @property
    def basis(self) -> str:
        return counted(self.waits, "wait") + (f", {self.unfinished} unfinished" if self.unfinished else "")


Estimates = Mapping[WaitClass, Estimate]


def forecast_for(
    classes: Iterable[WaitClass], estimates: Estimates, waited_seconds: float = 0
) -> Forecast | None:
    """A job starts when its slowest request has come, so without an estimate of each there is none."""
    wanted = sorted(set(classes))
    if not wanted or any(each not in estimates for each in wanted):
        return None
    slowest = max((Forecast.of(each, estimates[each]) for each in wanted), key=Forecast.slowness)
    slowest.outlasted = (
        slowest.upper_bound_seconds is not None and waited_seconds > slowest.upper_bound_seconds
    )
    return slowest


def classes_of(
    capacity: Capacity | None, namespace: str, visible: VisibleObjects, *, awaited: bool
) -> list[WaitClass]:
    """Of the requests that have yet to come, or else of those that a renewal would make again."""
    if capacity is None or capacity.terms.provisioning_class_name != names.QUEUED_CLASS:
        return []
    classes = []
    for request in capacity.requests:
        if not request.provisioned_at if awaited else not request.cause:
            made = visible.request(namespace, request.name)
            # A job that selects a pool has an accelerator only by GKE's word.
            classes.append(
                WaitClass.of((made and accelerator_of(made)) or request.accelerator, request.count)
            )
    return classes


def class_of(request: ProvisioningRequest) -> WaitClass:
    return WaitClass.of(accelerator_of(request) or "", request.pods)


def short_lead_warning(lead_seconds: float, forecast: Forecast | None) -> str | None:
    if forecast is None:
        return None
    bound = forecast.longest_seconds if forecast.upper_bound_seconds is None else forecast.upper_bound_seconds
    if lead_seconds >= bound:
        return None
    return (
        f"Its lead time of {roughly(lead_seconds)} is shorter than recent waits ({forecast.brief}), so it may be "
        f"stopped before fresh nodes come. Raise {names.LEAD_TIME_ANNOTATION} above {bound}."
    )
