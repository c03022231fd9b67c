"""Models of waits that are kinder or harsher than the generator."""

from dataclasses import replace
from random import Random

from admission.simulation.agenda import DAY
from admission.simulation.waits import SIXTEEN_NODES, Availability, Quantiles, Spells, Waits, generated

# The 16-node jobs of the KTH-SP2 batch queue, in the Parallel Workloads Archive. The two ends are guesses.
_BATCH = Quantiles((0.01, 2.8, 15, 35, 48, 78, 120), (0, 0.5, 0.75, 0.9, 0.95, 0.99, 1))


def _alike(spells: Spells, seed: str) -> Waits:
    availability = Availability(spells, Random(f"{seed}/several"))
    return lambda at, nodes: availability.wait(at)


def calm(seed):
    """Outages are an eighth as long, so none is over 8.5 hours."""
    return _alike(_scaled(1 / 8), seed)


def correlated(seed):
    """One node is as hard to get as sixteen, and at the same times."""
    return _alike(SIXTEEN_NODES, seed)


def heavy_tail(seed):
    """The same, with outages three times as long: up to 8.5 days."""
    return _alike(_scaled(3), seed)


def stock_outs(seed):
    """The generator, and five days in every 28 with no nodes of any size."""
    usual, phase = generated(seed), Random(f"{seed}/phase").randrange(28 * DAY)
    return lambda at, nodes: max(usual(at, nodes), 5 * DAY - (at + phase) % (28 * DAY))


def batch_queue(seed):
    """Every request waits, each independently of the others."""
    random = Random(f"{seed}/batch")
    return lambda at, nodes: _BATCH.draw(random)


def _scaled(factor):
    outage = SIXTEEN_NODES.outage
    return SIXTEEN_NODES._replace(outage=replace(outage, hours=[factor * each for each in outage.hours]))


TRACES = {
    "generator": generated,
    "calm": calm,
    "correlated": correlated,
    "heavy tail": heavy_tail,
    "stock-outs": stock_outs,
    "batch queue": batch_queue,
}
