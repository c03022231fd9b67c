"""The one place that knows which sources there are."""

from admission.api.names import SourceName
from admission.sources.dynamic_slice.source import DynamicSlice
from admission.sources.instance_group import InstanceGroups
from admission.sources.node_by_node import NodeByNode
from admission.sources.protocol import Source
from admission.sources.queued import Queued

SOURCES: dict[SourceName, Source] = {
    SourceName.QUEUED: Queued(),
    SourceName.NODE_BY_NODE: NodeByNode(),
    SourceName.DYNAMIC_SLICE: DynamicSlice(),
    SourceName.INSTANCE_GROUP: InstanceGroups(),
}
