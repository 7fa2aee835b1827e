import os
import re
import subprocess
import sys
import sysconfig

import httpx
import pytest
import yaml

from tests.plain import ROOT
from tests.serving import Server
from tests.space.front_matter import up_to_date

PIP = [sys.executable, "-m", "pip", "--quiet"]


def run(*command, **options):
    finished = subprocess.run(command, capture_output=True, text=True, **options)
    assert finished.returncode == 0, finished.stderr
    return finished.stdout


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_runs_outside_the_checkout(tmp_path, source):
    package = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        run(*PIP, "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT)
        [package] = tmp_path.glob("*.whl")
    site = tmp_path / "site"
    run(*PIP, "install", "--no-deps", "--target", site, package)
    # -S skips the editable install's path file, so the checkout cannot stand in for a missing file.
    command = [sys.executable, "-S", site / "bin/mlm"]
    path = {"PYTHONPATH": os.pathsep.join([str(site), sysconfig.get_path("purelib")])}
    assert "paris" in run(*command, "fill", "The capital of France is _.", cwd=tmp_path, env=os.environ | path)
    with Server(tmp_path / "log", [*command, "serve"], tmp_path, **path) as server:
        page = httpx.get(f"{server.url}/config").text
        assert "The capital of Switzerland" in page
        script = re.search(r"lab/\w+/main.js", page).group()
        assert "export function start" in httpx.get(f"{server.url}/{script}").text


def test_the_front_matter_follows_the_model_table_and_the_requirements():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    front = yaml.safe_load(readme.split("---\n")[1])
    requirements = (ROOT / "requirements.txt").read_text().split()
    assert f"gradio=={front['sdk_version']}" in requirements
    assert not [line for line in requirements if re.match(r"[.-]|spaces|pydantic", line)]
    assert (front["sdk"], front["app_file"], front["python_version"]) == ("gradio", "app.py", "3.12")
    assert len(front["short_description"]) <= 60
    assert up_to_date(readme) == readme, "run: make front-matter"


def test_no_binary_file_is_anywhere_in_the_history():
    changes = run("git", "log", "--numstat", "--format=", cwd=ROOT).splitlines()
    assert [line for line in changes if line.startswith("-\t-")] == []
