"""The manual against the code, and against itself."""

import json
import re
import shlex
import subprocess
from itertools import groupby
from pathlib import Path
from urllib.parse import urlsplit

import pytest
import typer
import yaml
from markdown_it import MarkdownIt
from typer.testing import CliRunner

from admission.api.causes import Cause
from admission.api.conditions import ConditionType
from admission.api.names import API_VERSION
from admission.api.phases import Phase, Reason
from admission.api.settings import SETTINGS
from admission.cli.main import app
from hack.generate.markdown import meanings
from tests.support.helm import CHART, Helm

ROOT = Path(__file__).resolve().parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
SOURCES = ("admission", "benchmarks", "charts", "e2e", "examples", "hack", "manifests", "tests", ".github")
SUFFIXES = (".py", ".yaml", ".txt", ".sh")
LINE_ENDS = {"\n": "\n;\n", "\\\n": " "}
OUR_KINDS = {kind.lower(): kind for kind in ("CapacityPolicy", "ResizeRequestQuota")}
VALUES = "# values.yaml"


def tokens(page):
    return MarkdownIt("commonmark").enable("table").parse(page.read_text())


def local_links(page):
    inline = (child for token in tokens(page) for child in token.children or ())
    targets = (urlsplit(url) for child in inline if (url := child.attrs.get("href", child.attrs.get("src"))))
    return [
        ((page.parent / (url.path or page.name)).resolve(), url.fragment) for url in targets if not url.scheme
    ]


def anchors(page):
    """As GitHub makes them from headings."""
    parsed = tokens(page)
    headings = (parsed[at + 1].content for at, token in enumerate(parsed) if token.type == "heading_open")
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_relative_link_resolves(page):
    broken = [
        f"{target.name}#{anchor}"
        for target, anchor in local_links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []


def test_the_readme_lists_every_page():
    linked = {target for target, _ in local_links(ROOT / "README.md")}
    assert set(PAGES) - linked == {ROOT / "README.md"}


@pytest.mark.parametrize("members", [Phase, Reason, ConditionType, Cause])
def test_every_value_has_a_docstring_for_the_reference(members):
    assert [member for member, text in meanings(members).items() if not text] == []


def test_the_manual_has_every_annotation_that_an_author_sets():
    text = "".join(page.read_text() for page in PAGES if page.parent.name != "reference")
    assert [key for key in SETTINGS if f"`{key}" not in text] == []


def test_every_page_that_the_project_names_exists():
    sources = (path for folder in SOURCES for path in (ROOT / folder).rglob("*") if path.suffix in SUFFIXES)
    named = {page for path in sources for page in re.findall(r"\bdocs/[\w/-]+\.md", path.read_text())}
    assert named
    assert [page for page in named if not (ROOT / page).exists()] == []


def blocks(language):
    found = (token for page in PAGES for token in tokens(page) if token.type == "fence")
    return [token.content for token in found if token.info == language]


def command_lines(program):
    """The arguments of each use of a program in the shell blocks."""
    for block in blocks("sh"):
        # A line ends a command, unless it is continued or quoted.
        text = re.sub(r"'[^']*'|#.*|\\?\n", lambda found: LINE_ENDS.get(found[0], found[0]), block)
        words = shlex.shlex(text, posix=True, punctuation_chars=True)
        words.whitespace_split = True
        for ends, group in groupby(words, lambda word: word in (";", "|", "&&", "||", ">")):
            first, *arguments = group
            if not ends and first.removeprefix(".venv/bin/") == program:
                yield arguments


def parse(arguments):
    """Raises for an unknown command or option, a missing argument or a bad value, and runs nothing."""
    command = typer.main.get_command(app)
    context = command.make_context("flexkeeper", list(arguments))
    while arguments and hasattr(command, "commands") and not arguments[0].startswith("-"):
        name, command, arguments = command.resolve_command(context, arguments)
        context = command.make_context(name, list(arguments), parent=context)


@pytest.mark.parametrize("arguments", list(command_lines("flexkeeper")), ids=" ".join)
def test_every_command_line_parses(arguments, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("policy.yaml", "waits.csv"):
        (tmp_path / name).touch()
    parse(arguments)


@pytest.mark.parametrize("line", ["statuss", "status --ending", "sandbox lose-node", "replay --nodes many"])
def test_a_wrong_command_line_would_not(line):
    with pytest.raises(Exception, match=r"No such|Missing|many"):
        parse(line.split())


def test_every_shell_block_is_well_formed():
    for block in blocks("sh"):
        assert subprocess.run(["sh", "-n"], input=block, text=True).returncode == 0, block


def manifests():
    """Each YAML block, and each patch of one of our kinds as the object that it would make."""
    yield from (block for block in blocks("yaml") if not block.startswith(VALUES))
    for verb, *arguments in command_lines("kubectl"):
        if verb == "patch" and (kind := OUR_KINDS.get(arguments[0])):
            head = {"apiVersion": API_VERSION, "kind": kind, "metadata": {"name": arguments[1]}}
            yield yaml.safe_dump(head | yaml.safe_load(arguments[arguments.index("--patch") + 1]))


@pytest.mark.parametrize("text", list(manifests()), ids=lambda text: yaml.safe_load(text).get("kind"))
def test_every_manifest_passes_lint(text):
    result = CliRunner().invoke(app, ["lint", "-", "-o", "json"], input=text, catch_exceptions=False)
    report = json.loads(result.stdout)
    assert (report["findings"], report["unreadable"], len(report["checked"])) == ([], [], 1)


@pytest.mark.slow
async def test_the_chart_takes_every_block_of_values(tmp_path):
    given = [yaml.safe_load(block) for block in blocks("yaml") if block.startswith(VALUES)]
    assert given
    for values in given:
        image = {"image": {"repository": "flexkeeper"}}
        await Helm(tmp_path)("template", "flexkeeper", CHART, "--kube-version=1.33.0", values=image | values)
