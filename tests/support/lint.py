"""Running `flexkeeper lint` on text or on objects."""

import json
from pathlib import Path

import yaml
from typer.testing import CliRunner

from admission.cli.main import app

ROOT = Path(__file__).parents[2]
SHARED = ROOT.parent / "shared"


def run(*arguments, **options):
    return CliRunner().invoke(app, ["lint", *map(str, arguments)], catch_exceptions=False, **options)


def lint(content, *arguments):
    content = json.dumps(content, indent=1) if isinstance(content, list) else content
    content = yaml.safe_dump(content) if isinstance(content, dict) else content
    result = run("-", "-o", "json", *arguments, input=content)
    return result.exit_code, json.loads(result.stdout)


def ids(content, *arguments):
    _, report = lint(content, *arguments)
    assert report["unreadable"] == []
    return [finding["id"] for finding in report["findings"]]


def verdict(findings):
    """Ids in alphabetical order, with a ! after each error."""
    return " ".join(sorted(f["id"] + "!" * (f["severity"] == "error") for f in findings))
