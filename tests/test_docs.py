"""Runs what the docs show: files (blocks with a title), `sh` blocks and Python blocks, in order."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from graphbench.data.download import data_folder
from tests.helpers import ROOT

# Slow or machine-specific commands are shown in `console` blocks, which are not run.
BLOCK = re.compile(r'^```(\w+)(?: title="(.+?)")?\n(.*?)^```', re.MULTILINE | re.DOTALL)
PAGES = {
    page.name: BLOCK.findall(page.read_text("utf-8"))
    for page in (ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")))
    if re.search("^```(sh|python)", page.read_text("utf-8"), re.MULTILINE)
}


@pytest.mark.parametrize("page", PAGES)
def test_the_page_runs(page, cli):
    for kind, title, text in PAGES[page]:
        if title:
            Path(title).parent.mkdir(parents=True, exist_ok=True)
            Path(title).write_text(text, encoding="utf-8")
        elif kind == "python":
            done = subprocess.run([sys.executable, "-c", text], capture_output=True, text=True)
            assert done.returncode == 0, done.stderr
        elif kind == "sh":
            for line in text.replace("\\\n", " ").splitlines():
                program, *arguments = shlex.split(line, comments=True)
                assert program in ("graphbench", "scripts/run")
                if (
                    re.search(r"data=(?!file|synthetic)|reproduce table", line)
                    and not (data_folder() / "airport").is_dir()
                ):
                    pytest.skip("the real data is not in GRAPHBENCH_DATA")
                status, _, error = cli(*arguments)
                assert status == 0, f"{line}\n{error}"
