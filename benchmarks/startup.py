"""How long the command takes to answer `--version` and shell completion, beside `import typer`.

It counts CPU time, which other work on the machine disturbs less than it does the clock.
"""

import os
import resource
import statistics
import subprocess
import sys
from pathlib import Path

from admission.cli.main import COMMANDS

_ROUNDS = 21
_FLEXKEEPER = str(Path(sys.executable).with_name("flexkeeper"))
_BASELINE = 'python -c "import typer"'


def _completing(*words: str) -> tuple[list[str], dict[str, str]]:
    line = {"COMP_WORDS": " ".join(["flexkeeper", *words]), "COMP_CWORD": str(len(words))}
    return [_FLEXKEEPER], {"_FLEXKEEPER_COMPLETE": "complete_bash", **line}


def _cpu_seconds(command: list[str], environment: dict[str, str]) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, env=os.environ | environment, check=True, stdout=subprocess.DEVNULL)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    cases = {
        _BASELINE: ([sys.executable, "-c", "import typer"], {}),
        "flexkeeper --version": ([_FLEXKEEPER, "--version"], {}),
        "completing a command": _completing("sta"),
        **{f"completing an option of {name}": _completing(name, "--") for name in COMMANDS},
    }
    # The cases take turns, so that a change in the machine's speed affects all alike.
    rounds = [[_cpu_seconds(*case) for case in cases.values()] for _ in range(_ROUNDS)]
    medians = dict(zip(cases, map(statistics.median, zip(*rounds, strict=True)), strict=True))
    for name, seconds in medians.items():
        print(f"{name}: {seconds * 1000:.0f} ms of CPU, ratio {seconds / medians[_BASELINE]:.2f}")


if __name__ == "__main__":
    main()
