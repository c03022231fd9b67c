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
    """Under the job while it had all of its nodes."""
    overlap: int = 0
    """On fresh nodes, while the job still ran on the old ones."""
    idle: int = 0
    """On spares, on early slices, and on the nodes of a job that was stopped or had lost a node."""


class Usage(Model):
    at: AwareDatetime
    """The totals run up to this time. They are updated only when the claim is saved for another reason."""
    waiting_seconds: int = 0
    """Time for which the job held Kueue quota and waited to start."""
    running_seconds: int = 0
    """Time for which it had all of its nodes."""
    stopped_seconds: int = 0
    """Time that it lost after it had started, to handovers and lost nodes."""
    accelerator_seconds: dict[str, AcceleratorSeconds] | None = None
    """GPUs or TPU chips times seconds, by accelerator type."""
    prices: Prices | None = None
    """The policy's prices for those accelerators at that time, for people who may not read the policy."""
