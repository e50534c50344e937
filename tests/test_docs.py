"""The examples in the READMEs and the API page are what the product prints."""

import doctest
import re

import pytest

from shorten import Shortener
from tests.shared import ROOT


@pytest.mark.parametrize("name", ["README.md", "README.ja.md"])
def test_the_readme_shows_real_output(name):
    readme = (ROOT / name).read_text(encoding="utf-8")
    source, shown = re.search(r"^\$ echo '(.+)' \| shorten\n(.+)$", readme, re.MULTILINE).groups()
    assert Shortener().shorten(source).text == shown


def test_the_api_page_runs():
    page = str(ROOT / "docs" / "python.md")
    failed, attempted = doctest.testfile(page, module_relative=False, encoding="utf-8")
    assert attempted > 0 and failed == 0


def test_links_between_pages_lead_somewhere():
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]:
        for target, anchor in re.findall(
            r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")
        ):
            path = page.parent / target if target else page
            assert path.exists(), f"{page.name}: {target}"
            if anchor:
                headings = re.findall(r"^#+ (.+)$", path.read_text("utf-8"), re.MULTILINE)
                slugs = [
                    re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings
                ]
                assert anchor in slugs, f"{page.name}: {target}#{anchor}"
