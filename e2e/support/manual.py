"""The manual's commands and manifests, as they are printed."""

import asyncio
import os
import re
import sys
from pathlib import Path

from admission.sandbox.programs import HELM, ensure_programs

ROOT = Path(__file__).parents[2]


def blocks(page, heading, language="sh"):
    """The code blocks of a page under docs/, from a heading on."""
    text = (ROOT / "docs" / page).read_text()
    start = re.search(rf"^#+ {re.escape(heading)}$", text, re.M).end()
    return re.findall(rf"^```{language}\n(.*?)^```", text[start:], re.M | re.S)


async def shell(sandbox, commands, *, cwd=ROOT, seconds=60, **variables):
    """Runs commands against the sandbox, and returns what they print."""
    folders = [sandbox.kubectl.parent, Path(sys.executable).parent, os.environ["PATH"]]
    if "helm " in commands:
        folders.insert(0, (await ensure_programs(lambda _: None, HELM)).path("helm").parent)
    environment = {
        "PATH": os.pathsep.join(map(str, folders)),
        "PYTHONPATH": str(ROOT),
        "KUBECONFIG": str(sandbox.kubeconfig),
        "HOME": str(sandbox.directory),
    }
    child = await asyncio.create_subprocess_exec(
        *("sh", "-ec", commands), cwd=cwd, env=environment | variables, stdout=asyncio.subprocess.PIPE
    )
    try:
        output, _ = await asyncio.wait_for(child.communicate(), seconds)
    finally:
        if child.returncode is None:
            child.kill()
    assert child.returncode == 0, output.decode()
    return output.decode()
