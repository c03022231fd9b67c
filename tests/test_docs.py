"""The manual against the code, and against itself."""

import re
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from markdown_it import MarkdownIt

from admission.api.claim import Phase, Reason

ROOT = Path(__file__).resolve().parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])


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


def test_the_jobs_page_has_every_phase_and_every_reason_that_the_code_gives():
    text = (ROOT / "docs/reference/jobs.md").read_text().partition("## Phases and reasons")[2]
    assert set(re.findall(r"^### `(\w+)`", text, re.M)) == set(Phase)
    source = "".join(path.read_text() for path in ROOT.glob("admission/**/*.py"))
    given = {Reason[name] for name in re.findall(r"\bReason\.([A-Z_]+)\b", source)}
    assert given <= set(re.findall(r"^\| `(\w+)`", text, re.M)) <= set(Reason)
