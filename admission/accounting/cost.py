"""Puts prices on accelerator-seconds."""

from admission.api.usage import Prices

HOUR = 3600


def cost_of(accelerator: str, seconds: float, prices: Prices | None) -> float | None:
    """None if the accelerator has no price, which is not the same as free."""
    price = prices.per_accelerator_hour.get(accelerator) if prices else None
    return None if price is None else price * seconds / HOUR
