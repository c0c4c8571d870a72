"""One type's entities as a table for other programs."""

from typing import BinaryIO

import numpy as np

from landwright.engine.state.entities import Population

_CHUNK_VALUES = 2**18


def write_csv(population: Population, stream: BinaryIO) -> None:
    """Nothing needs quoting: a field's name has only letters, digits and underscores."""
    fields = population.fields
    stream.write(",".join(fields).encode() + b"\n")
    row, rows = b",".join([b"%d"] * len(fields)) + b"\n", _CHUNK_VALUES // len(fields)
    for start in range(0, len(population), rows):
        table = np.column_stack([population.columns[one][start : start + rows] for one in fields])
        stream.write(row * len(table) % tuple(table.ravel().tolist()))
