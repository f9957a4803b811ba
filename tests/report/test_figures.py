import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from matplotlib.text import Text

from graphbench.data import Network
from graphbench.report.embeddings import plot_vectors
from graphbench.report.figures import figure
from graphbench.report.graphs import plot_degrees
from tests.helpers import random_graph


@pytest.fixture
def saved(monkeypatch):
    """The figures, as they were drawn."""
    figures, save = [], Figure.savefig
    monkeypatch.setattr(Figure, "savefig", lambda f, *a, **k: (save(f, *a, **k), figures.append(f)))
    return figures


@pytest.mark.parametrize("largest", [4, 10_000])
def test_log_axes_show_plain_numbers(saved, tmp_path, largest):
    frame = pd.DataFrame({"node": list("abc"), "d0": [0.0, 1, 2], "d1": [1.0, 0, 5]})
    plot_vectors(frame, None, np.array([2, 3, largest]), "degree", tmp_path / "a.png")
    plot_degrees([Network("g", random_graph(200, 2000))], tmp_path / "b.png")
    texts = {text.get_text() for each in saved for text in each.findobj(Text)}
    assert {"10", "0.1", "3" if largest == 4 else "10,000"} <= texts
    assert not any("$" in text for text in texts)


def test_a_long_title_stays_inside_the_figure(saved, tmp_path):
    with figure(tmp_path / "a.png", 5, 4) as canvas:
        titles = [
            canvas.suptitle("source=$a_long_name " * 20),
            canvas.subplots().set_title("x" * 200),
        ]
    for title in titles:
        box = title.get_window_extent()
        assert canvas.bbox.x0 <= box.x0 < box.x1 <= canvas.bbox.x1
