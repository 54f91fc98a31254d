"""The docs against the product."""

import re
import subprocess

import pytest
from support import ROOT

from slotbook._cli.main import main

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
MANUAL = "\n".join(page.read_text() for page in PAGES)


@pytest.mark.parametrize("name", main.list_commands(None))
def test_command_is_documented_and_shown_only_with_its_own_flags(name):
    uses = re.findall(rf"slotbook {name}\b([^\n`'\"]*)", MANUAL)
    flags = {flag for parameter in main.get_command(None, name).params for flag in parameter.opts}
    assert uses
    assert set(re.findall(r"--[a-z-]+", " ".join(uses))) <= flags


def test_links_lead_somewhere_and_the_readme_lists_every_page():
    links = {page: re.findall(r"\]\((?!https://)([^)#]+)", page.read_text()) for page in PAGES}
    assert [link for page in PAGES for link in links[page] if not (page.parent / link).exists()] == []
    assert {ROOT / link for link in links[PAGES[0]]} >= set(PAGES[1:])


def test_links_to_a_heading_find_it():
    def anchors(page):
        headings = re.findall(r"^#+ (.*)", page.read_text().lower(), re.M)
        return {re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings}

    links = [
        (page.parent / (target or page.name), anchor)
        for page in [*PAGES, ROOT / "CONTRIBUTING.md"]
        for target, anchor in re.findall(r"\]\((?!https://)([^)#]*)#([^)]+)\)", page.read_text())
    ]
    assert [(target.name, anchor) for target, anchor in links if anchor not in anchors(target)] == []


def test_example_of_testing_monitoring_sql_passes(tmp_path):
    example = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.S)[-1]
    names = {}
    exec(example, names)
    names["test_a_script_is_not_counted_twice"](tmp_path)


@pytest.mark.parametrize(("pull", "alerts", "status"), [(0, 0, 0), (0, 4, 4), (1, 0, 1), (1, 4, 1)])
def test_nightly_recipe_ends_in_alerts_and_hides_no_failure(pull, alerts, status):
    recipe = re.search(r"### Nightly\n+```sh\n(.*?)```", (ROOT / "docs/getting-your-history.md").read_text(), re.S)[1]
    command = f"slotbook() {{ echo $1; case $1 in pull) return {pull};; *) return {alerts};; esac; }}"
    done = subprocess.run(["sh", "-c", f"{command}\n{recipe}"], capture_output=True, text=True)
    assert (done.stdout.split(), done.returncode) == (["pull", "alerts"], status)
