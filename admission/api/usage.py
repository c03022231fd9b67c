"""What a job has used, as its claim records it, and what that costs."""

from typing import Annotated

from pydantic import AwareDatetime, Field

from admission.api.base import Model


class Prices(Model):
    currency: str = Field("USD", pattern="^[A-Z]{3}$")
    """A three-letter code, for display. Metrics add up all policies, so use one currency in all of them."""
    per_accelerator_hour: dict[str, Annotated[float, Field(ge=0, le=10**9)]] = Field({}, max_length=100)
    """The price of one GPU or TPU chip for an hour, by accelerator type, such as nvidia-h100-80gb."""


class AcceleratorSeconds(Model):
    running: int = 0
    """Under the job while it trained."""
    overlap: int = 0
    """On fresh nodes, while the job still trained on the old ones."""
    idle: int = 0
    """On spares, on early slices, and on the nodes of a job that did not train."""


class Totals(Model):
    waiting_seconds: int = 0
    """Time for which the job held Kueue quota and had yet to train."""
    running_seconds: int = 0
    """Time for which it trained: all of its pods that were due to run were Ready."""
    stopped_seconds: int = 0
    """All other time since it first trained."""
    lost_seconds: dict[str, int] | None = None
    """The stopped time by cause: Waiting, Repair, Crashes, Preemption or Handover."""
    accelerator_seconds: dict[str, AcceleratorSeconds] | None = None
    """GPUs or TPU chips times seconds, by accelerator type."""

    @property
    def goodput(self) -> float | None:
        """The share of the time since its first start for which the job trained."""
        started = self.running_seconds + self.stopped_seconds
        return self.running_seconds / started if started else None


class Usage(Totals):
    at: AwareDatetime
    """The totals run up to this time. They are updated only when the claim is saved for another reason."""
    prices: Prices | None = None
    """The policy's prices for those accelerators at that time, for people who may not read the policy."""
    first_claim: str | None = None
    """The first claim of an elastic job that has grown. The totals include those of all its earlier claims."""
