"""Reads the history of waits that the controller keeps."""

from admission.cli.cluster import Connection, if_available
from admission.errors import UserError
from admission.forecast.history import History
from admission.forecast.stored import CONFIG_MAP_NAME, StoredHistory
from admission.kube import resources


async def stored_history(connection: Connection) -> History | None:
    """None if there is none, or the caller may not read it. Raises a ValueError if someone has spoilt it."""
    namespace = connection.controller_namespace
    raw = await if_available(connection.client.get(resources.CONFIG_MAPS, CONFIG_MAP_NAME, namespace))
    return History(StoredHistory.from_config_map(raw).waits) if raw else None


async def read_history(connection: Connection) -> History:
    where = f"ConfigMap {CONFIG_MAP_NAME} in namespace {connection.controller_namespace}"
    try:
        history = await stored_history(connection)
    except ValueError as error:
        raise UserError(
            f"{where} cannot be read: {error}. The controller replaces it when it next saves."
        ) from error
    if history is None:
        raise UserError(
            f"there is no {where} that you may read. The controller makes it within a minute of the first "
            "queued request. If flexkeeper is installed elsewhere, give --controller-namespace. "
            "If it is there, ask an admin to add you to the chart's viewers."
        )
    return history
