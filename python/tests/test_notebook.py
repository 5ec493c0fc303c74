"""The tour runs, and shows what it would print. `jupyter execute --inplace` renews its outputs."""

import copy
from pathlib import Path

import nbclient
import nbformat

TOUR = Path(__file__).parents[2] / "examples" / "tour.ipynb"


def shown(notebook):
    """For each cell, what it prints and the kinds of its other outputs."""
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert all(cell.outputs for cell in cells)
    return [
        (
            "".join(output.get("text", "") for output in cell.outputs),
            [sorted(output.data) for output in cell.outputs if "data" in output],
        )
        for cell in cells
        if "varies" not in cell.metadata.get("tags", [])
    ]


def test_the_stored_outputs_are_those_of_a_run():
    stored = nbformat.read(TOUR, as_version=4)
    assert shown(nbclient.execute(copy.deepcopy(stored))) == shown(stored)
