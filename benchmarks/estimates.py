"""How often the estimate of a wait holds, on the generated waits that `flexkeeper replay` uses.

Each request is estimated from those before it, as the controller would know them at that moment.
"""

from datetime import UTC, datetime, timedelta

from admission.forecast.history import History, Wait, WaitClass
from admission.simulation.waits import generated

_START = datetime(2030, 1, 1, tzinfo=UTC)
_SEEDS, _DAYS = 40, 56
_ACCELERATOR = "gpu"


def outcomes(seed: int, nodes: int, every_hours: int) -> list[tuple[int, int | None]]:
    """Each wait that had an estimate, with its upper bound."""
    waits, history, going_on, found = generated(str(seed)), History(), [], []
    for second in range(0, _DAYS * 86400, every_hours * 3600):
        now, length = _START + timedelta(seconds=second), round(waits(second, nodes))
        for wait, end in going_on:
            if end <= now:
                history.record(wait.ended(end, finished=True))
        going_on = [(wait, end) for wait, end in going_on if end > now]
        if estimate := history.estimates(now).get(WaitClass.of(_ACCELERATOR, nodes)):
            found.append((length, estimate.upper_bound_seconds))
        wait = Wait(id=str(second), accelerator=_ACCELERATOR, pods=nodes, since=now)
        history.record(wait)
        going_on.append((wait, now + timedelta(seconds=length)))
    return found


def main() -> None:
    for nodes in (1, 16):
        for every_hours in (6, 24):
            every = [each for seed in range(_SEEDS) for each in outcomes(seed, nodes, every_hours)]
            held = [length <= bound for length, bound in every if bound is not None]
            print(
                f"{nodes} nodes, a request every {every_hours} h: {len(held) / len(every):.1%} of {len(every)} "
                f"estimates had a bound, and {sum(held) / len(held):.1%} of those held"
            )


if __name__ == "__main__":
    main()
