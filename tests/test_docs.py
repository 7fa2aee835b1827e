"""The manual's code is run, and its tables are held to the source."""

import inspect
import re
import shlex
import shutil

import pytest

from mlm.classroom.examples import read_entries
from mlm.classroom.records.checklist import read_checklist
from mlm.cli import main
from mlm.experiments import EXPERIMENTS
from mlm.web.lessons.library import read_article
from mlm.web.tabs import TABS
from tests.serving import ROOT

PAGES = {path: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}
API = PAGES[ROOT / "docs/api.md"]


def blocks(page, language):
    found = re.findall(rf"(?s)```{language}\n(.*?)```", page)
    assert found
    return found


@pytest.mark.parametrize("code", blocks(API, "python"), ids=["library", "notebook", "collator", "http"])
def test_the_python_runs(server, code):
    assert "assert " in code
    exec(code.replace("http://127.0.0.1:7860", server.url), {})


@pytest.mark.slow
def test_the_commands_run(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    for line in "".join(blocks(API, "sh")).splitlines():
        assert main(shlex.split(line)[1:]) == 0, line


def test_the_teachers_examples_load(tmp_path, monkeypatch):
    monkeypatch.setenv("MLM_EXAMPLES", str(tmp_path))
    for name, code in zip(["fill", "checklist"], blocks(PAGES[ROOT / "docs/teaching.md"], "toml"), strict=True):
        (tmp_path / f"{name}.toml").write_text(code, encoding="utf-8")
    settings = {id_: tab.settings.model_fields for id_, tab in TABS.items()}
    assert len(read_checklist(settings)) == len(list(read_entries("fill", "example"))) == 1
    (tmp_path / "week.md").write_text(blocks(PAGES[ROOT / "docs/teaching.md"], "markdown")[0], encoding="utf-8")
    lesson = read_article(tmp_path / "week.md").lesson
    assert len(lesson.figures) == len(lesson.questions) == 1


def test_every_signature_and_link_parameter_is_listed():
    for name, experiment in EXPERIMENTS.items():
        assert f"`{name}({', '.join(inspect.signature(experiment.function).parameters)})`" in API
    for tab in TABS.values():
        row = re.search(rf"(?m)^\| `{tab.id}` \|(.*)", API.partition("## Links")[2])[1]
        assert re.findall(r"`(\w+)`", row) == list(tab.settings.linked())
        assert all(f"`{name}`" in API.partition("figures for `show`")[2] for name in tab.figures)


def test_every_link_leads_somewhere():
    for path, page in PAGES.items():
        for file, anchor in re.findall(r"\]\(([\w/.-]+)(?:#([\w-]+))?\)", page):
            headings = re.findall(r"(?m)^#+ (.*)", (path.parent / file).read_text(encoding="utf-8"))
            assert not anchor or anchor in [heading.lower().replace(" ", "-") for heading in headings], (path, anchor)


def test_every_source_file_that_the_manual_names_exists():
    files = [path.as_posix() for folder in ("mlm", "tests", "benchmarks") for path in (ROOT / folder).rglob("*.*")]
    named = {name for page in PAGES.values() for name in re.findall(r"`([\w/.-]+\.(?:py|js|ts|css))`", page)}
    assert [name for name in named if not any(file.endswith(f"/{name}") for file in files)] == []
