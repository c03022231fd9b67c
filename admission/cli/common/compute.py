"""The options of the commands that call Compute Engine."""

from pathlib import Path
from typing import Annotated

import typer

ComputeEndpoint = Annotated[
    str | None, typer.Option(metavar="URL", help="Another Compute Engine API endpoint.")
]
ComputeTokenFile = Annotated[
    Path | None,
    typer.Option(help="An access token for Compute Engine. Default: application default credentials."),
]
