"""Shows the overview once, or again and again."""

import asyncio
import time
from collections.abc import AsyncIterator

from rich.console import Console, Group
from rich.live import Live

from admission import clock
from admission.cli.cluster import Connection
from admission.cli.options import Format
from admission.cli.status.gather import look
from admission.cli.status.render import Canvas, render
from admission.cli.status.report import Overview, overview_of
from admission.cli.terminal import open_console, show, show_json, text
from admission.kube.client import ApiError

_EVERY_SECONDS = 1
_REST_PER_SECOND_OF_READING = 4


async def read_overview(connection: Connection, all_namespaces: bool) -> Overview:
    sight = await look(connection.client, connection.namespace)
    return overview_of(sight, None if all_namespaces else connection.namespace, clock.now())


def canvas_of(console: Console, height: int | None = None) -> Canvas:
    return Canvas(console.width, height, bars=console.is_terminal and not console.options.ascii_only)


def show_overview(overview: Overview, console: Console, output: Format) -> None:
    if output is Format.JSON:
        show_json(overview)
    else:
        show(console, render(overview, canvas_of(console)))


async def follow(connection: Connection, all_namespaces: bool, console: Console, output: Format) -> None:
    readings = _readings(connection, all_namespaces)
    if output is Format.TEXT and console.is_interactive:
        with Live(console=console, auto_refresh=False) as live:
            async for overview, trouble in readings:
                warning = [text(trouble, "red")] if trouble else []
                height = console.height - 1 - 2 * len(warning)
                live.update(Group(*warning, render(overview, canvas_of(console, height))), refresh=True)
        return

    shown = None
    async for overview, trouble in readings:
        if trouble:
            show(open_console(stderr=True), text(trouble))
        if (content := overview.model_dump(exclude={"at"})) == shown:
            continue
        shown = content
        if output is Format.JSON:
            show_json(overview, one_line=True)
        else:
            show(console, Group(render(overview, canvas_of(console)), text("")))


async def _readings(connection: Connection, all_namespaces: bool) -> AsyncIterator[tuple[Overview, str]]:
    """Each comes with a warning if it is an old one. Only the first reading has to succeed."""
    overview = None
    while True:
        began, trouble = time.monotonic(), ""
        try:
            overview = await read_overview(connection, all_namespaces)
        except ApiError as error:
            if overview is None or error.refused:
                raise
            trouble = f"Out of date, and trying again: {error}"
        took = 0 if trouble else time.monotonic() - began
        yield overview, trouble
        # A large cluster is read less often.
        await asyncio.sleep(max(_EVERY_SECONDS, took * _REST_PER_SECOND_OF_READING))
