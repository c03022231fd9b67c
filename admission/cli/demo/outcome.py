"""The demo's figures and its verdict. These models are also its JSON."""

from collections.abc import Mapping, Sequence

from admission.api.base import Model
from admission.sandbox.demo import Figure


class Count(Model):
    label: str
    counted: int
    expected: int


class Outcome(Model):
    ok: bool
    kueue: str
    """Real, or a stand-in."""
    acts: dict[str, dict[str, Count]]


def outcome_of(kueue: str, acts: Mapping[str, Sequence[Figure]]) -> Outcome:
    return Outcome(
        ok=all(figure.right for figures in acts.values() for figure in figures),
        kueue=kueue,
        acts={
            act: {f.key: Count(label=f.label, counted=f.counted, expected=f.expected) for f in figures}
            for act, figures in acts.items()
        },
    )
