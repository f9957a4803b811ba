"""The benchmark suites. Every figure is a ratio within one run, or stands beside its peer's."""

import argparse
import importlib
from pathlib import Path

SUITES = (
    "peers",
    "official",
    "kernels",
    "own",
    "similarity",
    "scale",
    "breadth",
    "intervals",
    "predict",
)

parser = argparse.ArgumentParser("scripts/benchmark", description=__doc__)
parser.add_argument("suites", nargs="*", help=f"any of {', '.join(SUITES)}; the default is all")
parser.add_argument("--only", default="", help="run only the cases whose names contain this")
parser.add_argument("--rounds", type=int, default=3, help="interleaved runs; the median counts")
parser.add_argument("--draws", type=int, default=100, help="of the labels, for predict")
parser.add_argument("--huge", action="store_true", help="add 5M nodes and 50M edges to scale")
parser.add_argument(
    "--egi",
    nargs=2,
    type=Path,
    metavar=("FOLDER", "PYTHON"),
    help="for official: the full paths of EGI's code, and of a Python that can run it",
)
arguments = parser.parse_args()
if unknown := set(arguments.suites) - set(SUITES):
    parser.error(f"there is no suite {unknown.pop()}")
for suite in arguments.suites or SUITES:
    for table in importlib.import_module(f"benchmarks.{suite}").run(arguments):
        print(table.markdown(), flush=True)
