"""Ways in which real GKE might differ from what flexkeeper assumes, to be staged for one namespace."""

from enum import Enum, auto

# The share of its stated life that a node has under ENDS_NODES_EARLY.
SHORTENED_LIFE = 0.85


class Deviation(Enum):
    OMITS_REQUEST_LABEL = auto()
    IGNORES_HOLDS = auto()
    KEEPS_IDLE_NODES = auto()
    ENDS_NODES_EARLY = auto()
    REMOVES_NODES_WITH_REQUEST = auto()
