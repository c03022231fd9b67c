"""Nodes for dynamic slicing. Block a has the cube a0, which has the partition a0-2x2x2-3 and the node a0-07."""

from admission.api.core import Node
from admission.sources.dynamic_slice import fleet

HOSTNAME = "kubernetes.io/hostname"


def block(name, cubes):
    return [_node(name, f"{name}{cube}", host) for cube in range(cubes) for host in range(16)]


def _node(block_name, cube, host):
    name = f"{cube}-{host:02}"
    labels = {HOSTNAME: name, fleet.MODE_LABEL: fleet.DYNAMIC_MODE, fleet.BLOCK_LABEL: block_name}
    for size, hosts in fleet.HOSTS.items():
        labels[fleet.id_label(size)] = cube if size == fleet.CUBE else f"{cube}-{size}-{host // hosts}"
        labels[fleet.state_label(size)] = "HEALTHY"
    return Node(name, labels)
