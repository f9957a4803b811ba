"""A SMILES as atoms, bonds and a scaffold. Only this file knows RDKit."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor

from graphbench.errors import GraphbenchError

ELEMENTS = ("H", "B", "C", "N", "O", "F", "Na", "Si", "P", "S", "Cl", "Se", "Br", "I")
# Checkpoints know their inputs by these names, so they must not depend on the table.
ONE_OF: dict[str, tuple[object, ...]] = {
    "element": ELEMENTS,
    "degree": (0, 1, 2, 3, 4),
    "hydrogens": (0, 1, 2, 3),
    "charge": (-1, 0, 1),
    "hybridisation": ("sp", "sp2", "sp3"),
}
FLAGS = ("aromatic", "ring", "chiral")
ATOM_ATTRIBUTES = (
    *(f"{name}.{value}" for name, values in ONE_OF.items() for value in (*values, "other")),
    *FLAGS,
)
BONDS = ("single", "double", "triple", "aromatic", "other")


class Structure(NamedTuple):
    atoms: np.ndarray  # a row an atom: its place in each of ONE_OF, then the FLAGS
    bonds: np.ndarray  # a row a bond: its two atoms, its place in BONDS, conjugated, in a ring
    scaffold: str  # Bemis and Murcko's, without stereochemistry; empty if there is no ring
    group: str  # the scaffold, or without one the molecule itself


def parser(origin: str) -> Callable[[str], Structure | None]:
    """What it returns gives None for text that is no molecule."""
    try:
        from rdkit import Chem, rdBase
        from rdkit.Chem.Scaffolds.MurckoScaffold import MurckoScaffoldSmiles
    except ImportError as error:
        raise GraphbenchError(
            f"{origin} holds SMILES, and reading them needs RDKit, which is in the extra "
            'molecules: pip install ".[molecules]" in the checkout.'
        ) from error
    settings: Any = Chem.SmilesParserParams()
    settings.parseName = False  # or a stray space would silently end the molecule
    element, degree, hydrogens, charge, hybridisation = map(_place_in, ONE_OF.values())
    bond = _place_in(BONDS[:-1])

    def parse(smiles: str) -> Structure | None:
        with rdBase.BlockLogs():
            # RDKit skips unknown characters at either end.
            molecule = Chem.MolFromSmiles(smiles, settings) if smiles.isascii() else None
            if molecule is None or not molecule.GetNumAtoms():
                return None
            scaffold = MurckoScaffoldSmiles(mol=molecule)
        group = scaffold or Chem.MolToSmiles(molecule, isomericSmiles=False)
        atoms = [
            (
                element(each.GetSymbol()),
                degree(each.GetDegree()),
                hydrogens(each.GetTotalNumHs()),
                charge(each.GetFormalCharge()),
                hybridisation(each.GetHybridization()),
                each.GetIsAromatic(),
                each.IsInRing(),
                bool(each.GetChiralTag()),  # its sense depends on how the SMILES was written
            )
            for each in map(molecule.GetAtomWithIdx, range(molecule.GetNumAtoms()))
        ]
        bonds = [
            (
                each.GetBeginAtomIdx(),
                each.GetEndAtomIdx(),
                bond(each.GetBondType()),
                each.GetIsConjugated(),
                each.IsInRing(),
            )
            for each in map(molecule.GetBondWithIdx, range(molecule.GetNumBonds()))
        ]
        return Structure(
            np.array(atoms, np.int8), np.array(bonds, np.int32).reshape(-1, 5), scaffold, group
        )

    return parse


def _place_in(values: Sequence[object]) -> Callable[[Any], int]:
    places = {str(value).lower(): place for place, value in enumerate(values)}
    return cache(lambda value: places.get(str(value).lower(), len(places)))


def atom_attributes(structures: Sequence[Structure]) -> Tensor:
    """A column of 0 and 1 for each of ATOM_ATTRIBUTES."""
    atoms = np.concatenate([each.atoms for each in structures])
    columns = [atoms[:, [i]] == np.arange(len(v) + 1) for i, v in enumerate(ONE_OF.values())]
    return torch.from_numpy(np.hstack([*columns, atoms[:, len(ONE_OF) :]])).float()


def hash_ranks(texts: Iterable[str]) -> Tensor:
    """Numbers the distinct texts in an order that follows neither the rows nor chemistry."""
    hashes = [hashlib.sha256(text.encode()).hexdigest() for text in texts]
    return torch.from_numpy(np.unique(hashes, return_inverse=True)[1])
