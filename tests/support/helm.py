"""Real Helm, which sees none of the user's configuration or clusters."""

import asyncio
import json
import os
from dataclasses import dataclass
from pathlib import Path

from admission.sandbox.programs import HELM, ensure_programs

CHART = Path(__file__).parents[2] / "charts/flexkeeper"


class HelmError(Exception):
    pass


@dataclass(frozen=True)
class Helm:
    home: Path
    kubeconfig: Path = Path(os.devnull)

    async def __call__(self, *args, values=None):
        programs = await ensure_programs(lambda _: None, HELM)
        child = await asyncio.create_subprocess_exec(
            programs.path("helm"),
            *args,
            *(() if values is None else ("--values", "-")),
            env={"HOME": str(self.home), "KUBECONFIG": str(self.kubeconfig)},
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.PIPE,
        )
        output, errors = await child.communicate(json.dumps(values).encode())
        if child.returncode:
            raise HelmError(errors.decode())
        return output.decode()
