"""The game that docs/adding-a-game.md builds, taken from the page and installed as a separate package."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "adding-a-game.md").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("seam")
    for name, text in re.findall(r"^`([\w/.]+)`\n\n```\w+\n(.*?)^```$", PAGE, re.MULTILINE | re.DOTALL):
        (path := folder / "hill-game" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    offline = "--no-index --no-deps --no-build-isolation --no-cache-dir --disable-pip-version-check"
    run(folder, f"pip install {offline} --target site ./hill-game")
    return folder


def run(folder, command):
    result = subprocess.run(
        [sys.executable, "-m", *command.split()],
        cwd=folder,
        env={**os.environ, "PYTHONPATH": os.pathsep.join([str(folder / "site"), str(ROOT)])},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def test_it_is_played_by_mail_to_its_end_and_its_record_audits(folder):
    run(folder, "tests.seam.by_mail .")
    report = " ".join(run(folder, "pbem audit hill.jsonl").split())
    assert "Red has 5 VP and Blue 0" in report


def test_the_pages_own_test_and_self_play_pass(folder):
    _install, tests, selfplay = re.search(r"```sh\n(.*?)```", PAGE, re.DOTALL)[1].splitlines()
    assert "1 passed" in run(folder, tests)
    assert "20 games" in run(folder, selfplay)
