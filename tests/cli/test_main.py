import os
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from admission.cli.main import COMMANDS, app

REPORT_IMPORTS = """
import atexit, sys
atexit.register(lambda: print(*sys.modules, file=sys.stderr))
sys.argv[0] = "flexkeeper"
from admission.cli.main import main
main()
"""


def completing(*words):
    line = {"COMP_WORDS": " ".join(["flexkeeper", *words]), "COMP_CWORD": str(len(words))}
    return {"_FLEXKEEPER_COMPLETE": "complete_bash", **line}


@pytest.mark.parametrize(
    ("arguments", "environment", "printed"),
    [
        (["--version"], {}, "flexkeeper "),
        (["--help"], {}, "explain"),
        ([], completing("sta"), "status"),
        ([], completing("status", "--wat"), "--watch"),
        *(([], completing(name, "--he"), "--help") for name in COMMANDS),
    ],
)
def test_what_must_be_quick_imports_no_large_library(arguments, environment, printed):
    done = subprocess.run(
        [sys.executable, "-c", REPORT_IMPORTS, *arguments],
        env=os.environ | environment,
        capture_output=True,
        text=True,
    )
    assert printed in done.stdout
    assert not {"pydantic", "rich", "asyncio", "aiohttp", "yaml"} & set(done.stderr.split())


@pytest.mark.parametrize("name", COMMANDS)
def test_every_listed_command_loads(name):
    result = CliRunner().invoke(app, [name, "--help"], prog_name="flexkeeper")
    assert result.exit_code == 0
    assert result.output.startswith(f"Usage: flexkeeper {name} ")


def test_no_summary_is_cut_short_in_the_help():
    listed = CliRunner().invoke(app, ["--help"]).output
    assert [summary for _, summary in COMMANDS.values() if summary not in listed] == []


def test_a_mistyped_command_gets_a_suggestion():
    assert "Did you mean 'status'" in CliRunner().invoke(app, ["stauts"]).output
