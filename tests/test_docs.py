"""The manual's examples and the notebooks run. In the manual, `python` and `sh` blocks are run, and `text` ones not."""

import re
import shlex
from pathlib import Path

import matplotlib.pyplot as plt
import nbformat
import pytest
from nbclient import NotebookClient

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("*/README.md")]
PAGES = sorted(page for page in PAGES if not page.parent.name.startswith("."))


def blocks(page, kind):
    return re.findall(rf"^```{kind}\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)


def commands(page):
    lines = "".join(blocks(page, "sh")).splitlines()
    return [
        shlex.split(found[1], comments=True)
        for line in lines
        if (found := re.match(r"(?:uv run )?chilefire (.*)", line))
    ]


def name(path):
    return path.relative_to(ROOT).as_posix()


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)], ids=name)
def test_a_page_s_commands_run(page, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for arguments in commands(page):
        outcome = cli(*arguments)
        assert outcome.exit_code == 0, (arguments, outcome.stderr)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "python")], ids=name)
def test_a_page_s_python_runs(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    exec(compile("\n".join(blocks(page, "python")), name(page), "exec"), names)
    plt.close("all")
    assert len(names) > 1


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_a_page_s_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_shows_real_output(cli):
    shown = blocks(ROOT / "README.md", "text")[0].split()
    assert len(shown) > 50
    assert " ".join(shown) in " ".join(cli("forecast", "--horizon", 6).stdout.split())


@pytest.mark.parametrize("path", sorted(ROOT.glob("notebooks/*.ipynb")), ids=name)
def test_a_notebook_runs(path, tmp_path, request):
    if "montesinho" in path.name:
        fires = request.getfixturevalue("agency_data") / "montesinho" / "forestfires.csv"
        (tmp_path / fires.name).write_bytes(fires.read_bytes())
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(notebook, timeout=600, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert any("image/png" in output.get("data", {}) for output in outputs)
    assert path.stat().st_size < 400_000
