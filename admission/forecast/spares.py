"""Chooses how many spare nodes a job keeps.

A job with k spares is stopped while more than k of its nodes await a replacement. Waits come from shortages,
which hold up every request at once, so that number is the faults that arrive during one wait.
"""

from collections.abc import Sequence
from datetime import datetime
from math import exp, lgamma, log
from statistics import fmean

from admission.forecast.estimate import MIN_WAITS, Survival
from admission.forecast.faults import FaultCount
from admission.forecast.history import History, WaitClass

NODES_PER_SPARE = 16
"""A job gets at most one spare for so many nodes, and a smaller job gets none."""
_COST_OF_A_STOP = 2
"""In units of the job's bill for that time: its other nodes are paid for, and the time is lost as well."""
_ASSUMED_HOURS = (0, 0, 0, 0.1, 0.5, 1, 2, 6, 18, 48)
"""Stand beside the cluster's own waits, as a short history seldom has one of the rare long shortages."""


def spares_for(nodes: int, accelerator: str, history: History, now: datetime, most: int) -> int:
    """Choose the spares of a job of this many nodes, by the cluster's history."""
    if nodes < NODES_PER_SPARE:
        return 0
    rate = history.faults.get(accelerator, FaultCount()).per_node_day
    return cheapest(nodes, rate, _replacement_waits(accelerator, history, now), most)


def cheapest(nodes: int, faults_per_node_day: float, wait_seconds: Sequence[float], most: int) -> int:
    """Find the number of spares at which they and the stops that remain cost least together."""
    arrivals = [nodes * faults_per_node_day * seconds / 86400 for seconds in wait_seconds]
    gains = [0.0]
    for spares in range(1, min(most, nodes // NODES_PER_SPARE) + 1):
        stops_saved = fmean(_chance_of(spares, mean) for mean in arrivals)
        gains.append(gains[-1] + _COST_OF_A_STOP * stops_saved - 1 / nodes)
    return gains.index(max(gains))


def _replacement_waits(accelerator: str, history: History, now: datetime) -> list[float]:
    """List the waits for one node. While there are few, those of larger requests count too."""
    recent = history.recent(now)
    waits = recent.get(WaitClass.of(accelerator, 1), [])
    if len(waits) < MIN_WAITS:
        waits = [wait for each, alike in recent.items() if each.accelerator == accelerator for wait in alike]
    curve = Survival(wait.sample(now) for wait in waits)
    return [*map(curve.likely_length, curve.samples), *(hours * 3600 for hours in _ASSUMED_HOURS)]


def _chance_of(count: int, mean: float) -> float:
    """Give the Poisson probability, by logarithms, as the powers of a large job overflow."""
    return exp(count * log(mean) - mean - lgamma(count + 1)) if mean else 0
