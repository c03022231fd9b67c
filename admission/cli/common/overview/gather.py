"""Reads the overview from a cluster."""

from admission import clock
from admission.cli.cluster import Connection
from admission.cli.common.gather import look
from admission.cli.common.overview.report import Overview, ending_within, overview_of


async def read_overview(
    connection: Connection, all_namespaces: bool, ending_within_seconds: int | None = None
) -> Overview:
    visible = await look(connection, all_pods=all_namespaces)
    overview = overview_of(visible, None if all_namespaces else connection.namespace, clock.now())
    return overview if ending_within_seconds is None else ending_within(overview, ending_within_seconds)
