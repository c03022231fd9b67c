import json
import os
import re
import subprocess
import sys

import pytest
import yaml
from typer.testing import CliRunner

from admission.cli.main import COMMANDS, app, load_command, main
from admission.cli.yaml_text import as_yaml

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


def every_command():
    for name in COMMANDS:
        command = load_command(name)
        yield [name], command
        yield from (([name, verb], child) for verb, child in getattr(command, "commands", {}).items())


def invoke(*arguments):
    return CliRunner().invoke(app, arguments, prog_name="flexkeeper", env={"COLUMNS": "80"})


def test_all_help_has_a_short_option_plain_words_and_whole_names_on_80_columns():
    for words in [[], *(words for words, _ in every_command())]:
        shown = invoke(*words, "-h").output
        assert shown == invoke(*words, "--help").output
        assert "-h, --help" in shown
        assert not re.search(r"<\w|<=|[{}]|\[default|\w-\n|None|True|False", shown), shown
        assert max(map(len, shown.splitlines())) <= 80, shown


def test_a_wrong_number_or_choice_is_named_with_what_is_allowed():
    tried = 0
    for words, command in every_command():
        for option in command.params:
            kind = option.type_descriptor
            if kind.choices or kind.annotation in (int, float):
                result = invoke(*words, f"{option.opts[0]}=abc")
                assert result.exit_code == 2
                assert re.search(r"'abc' is not (one of \w+, |a (whole )?number)", result.output), (
                    result.output
                )
                tried += 1
    assert tried > 30
    assert "'0' is not a whole number from 1 to 1000." in invoke("replay", "--nodes=0").output


def test_whatever_offers_json_offers_yaml():
    offers = [
        set(option.type_descriptor.choices)
        for _, command in every_command()
        for option in command.params
        if option.name == "output"
    ]
    assert offers
    assert all(choices >= {"text", "json", "yaml"} for choices in offers)


@pytest.mark.parametrize(
    "line", ["tpu show v6e-16", "tpu show", "lint manifests/examples", "replay --nodes 1 --runs 1 --days 1"]
)
def test_yaml_holds_what_json_does(line):
    as_yaml, as_json = (invoke(*line.split(), "-o", output).stdout for output in ("yaml", "json"))
    assert not as_yaml.startswith("{")
    assert yaml.safe_load(as_yaml) == json.loads(as_json)


def test_yaml_keeps_text_as_text():
    assert (
        as_yaml({"names": ["1e3", "y", "\x1b[2J\u202e"]}) == "names:\n- '1e3'\n- 'y'\n- \"\\e[2J\\u202E\"\n"
    )


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("lint manifests/examples --policy absent.yaml", 2),
        ("replay --nodes 2 --policy absent.yaml", 2),
        ("replay --nodes 2 --waits absent.csv", 2),
        ("replay --nodes 2 --spare-nodes many", 2),
        ("tpu show --policy absent.yaml", 2),
        ("tpu show v99", 2),
        ("explain a/b/c", 2),
        ("replace NO_NODE", 2),
        ("usage --since never", 2),
        ("status -n Not_A_Name", 2),
        ("verify --queue q --timeout soon", 2),
        ("shutdown", 2),
        ("shutdown --dry-run --compute-endpoint nowhere", 2),
        ("retry", 2),
        ("retry job/a --queue flex", 2),
        ("status", 1),
    ],
)
def test_wrong_input_exits_with_2_and_a_failure_with_1(line, code, monkeypatch, tmp_path, capsys):
    monkeypatch.setenv("KUBECONFIG", str(tmp_path / "absent"))
    monkeypatch.setattr(sys, "argv", ["flexkeeper", *line.split()])
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)  # Typer replaces it.
    with pytest.raises(SystemExit) as stop:
        main()
    assert stop.value.code == code
    assert capsys.readouterr().err.startswith("flexkeeper: ")


@pytest.mark.parametrize("name", ["status", "explain", "waits", "doctor", "shutdown"])
def test_one_variable_says_where_flexkeeper_is_installed(name):
    environment = {"FLEXKEEPER_NAMESPACE": "Ours", "POD_NAMESPACE": "Theirs"}
    arguments = {"explain": ["job/a"], "shutdown": ["--dry-run"]}.get(name, [])
    assert "'Ours' is not a namespace" in str(
        CliRunner().invoke(app, [name, *arguments], env=environment).exception
    )
