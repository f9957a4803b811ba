"""Writes docs/reproduction.md from the results of `graphbench reproduce`.

Usage: python scripts/reproduction_page.py FOLDER. A table that FOLDER/NAME lacks is run first.
"""

import shutil
import subprocess
import sys
from pathlib import Path

from graphbench.experiment.tables.base import load_table
from graphbench.locations import option_files

DOCS = Path(__file__).parent.parent / "docs"
FIGURES = {
    "ddgk-attention": "attention.png",
    "ddgk-clustering": "typical-members.png",
    "egi-gene": "cancer.png",
}
# Ours, and shown on other pages.
ELSEWHERE = {"cross-domain", "label-transfer", "molecules", "source-ranking"}
OPENING = """# Reproduction

Each section is the output of `graphbench reproduce table=NAME` on two cores of an AMD EPYC.
`scripts/reproduction_page.py` writes this page, and the findings are in `conf/tables/`.
A published figure is shown only where we could check it against its source.
"""

sections = [OPENING]
for name in sorted(
    option_files("tables").keys() - ELSEWHERE, key=lambda name: (name[:3] != "egi", name)
):
    folder = Path(sys.argv[1], name)
    if not (folder / "table.md").exists():
        subprocess.run(
            [sys.executable, "-m", "graphbench", "reproduce", f"table={name}", f"out={folder}"],
            check=True,
        )
    sections += [
        f"## {name}\n",
        load_table(name, ()).finding,
        (folder / "table.md").read_text("utf-8"),
    ]
    if name in FIGURES:
        shutil.copy(folder / FIGURES[name], DOCS / "figures" / f"{name}.png")
        sections.append(f"![The figure of {name}](figures/{name}.png)\n")
(DOCS / "reproduction.md").write_text("\n".join(sections), encoding="utf-8")
