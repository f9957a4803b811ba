"""scripts/train-mixer"""

from argparse import ArgumentParser
from pathlib import Path

from graphbench.training.parallel import cores, parallel_map, usable_cores
from graphbench.transfer.blend.mixer import FILE
from mixer.lessons import lessons_of
from mixer.training import trained

parser = ArgumentParser("scripts/train-mixer", description="Trains the mixer of transfer=blend.")
parser.add_argument("--graphs", type=int, default=400, help="how many are generated")
parser.add_argument("--steps", type=int, default=1500)
parser.add_argument("--out", type=Path, default=FILE)
arguments = parser.parse_args()

with cores(usable_cores(), threads=1):
    by_graph = parallel_map(lessons_of, range(arguments.graphs), "graphs")
    trained([each for some in by_graph for each in some], arguments.steps).save(arguments.out)
print(f"Wrote {arguments.out}.")
