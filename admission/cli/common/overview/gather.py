"""Reads the overview from a cluster, and from any workers to which it has sent jobs."""

from admission import clock
from admission.cli.cluster import Connection
from admission.cli.common.gather import look
from admission.cli.common.overview.regions import add_regions, sent_to_workers
from admission.cli.common.overview.report import Overview, ending_within, overview_of
from admission.cli.common.regions.workers import Workers
from admission.cli.common.visible import VisibleObjects


async def read_overview(
    connection: Connection,
    all_namespaces: bool,
    ending_within_seconds: int | None = None,
    workers: Workers[VisibleObjects] | None = None,
) -> Overview:
    visible = await look(connection, all_pods=all_namespaces)
    namespace = visible.confined_to or (None if all_namespaces else connection.namespace)
    readings = await workers.read(sent_to_workers(visible, namespace)) if workers else {}
    overview = overview_of(visible, namespace, clock.now())
    add_regions(overview, visible, readings)
    return overview if ending_within_seconds is None else ending_within(overview, ending_within_seconds)
