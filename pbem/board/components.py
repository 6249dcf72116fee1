"""A game's component files: CSV tables, read into typed rows."""

import csv
import json
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from typing import TypeVar, get_origin

import msgspec

from pbem.errors import PbemError

Row = TypeVar("Row", bound=msgspec.Struct)


class ComponentError(PbemError):
    """A component file that cannot be used. The message names file, row and cause."""


class Components:
    def __init__(self, tables: Mapping[str, list[dict[str, str]]]) -> None:
        self._tables = tables
        # Over the cells and not the bytes, so that a checkout with other line ends has the same hash.
        self.digest = sha256(json.dumps(tables, sort_keys=True).encode()).hexdigest()

    @classmethod
    def load(cls, folder: Path) -> "Components":
        tables = {}
        for path in folder.glob("*.csv"):
            with path.open(encoding="utf-8-sig", newline="") as file:
                tables[path.stem] = list(csv.DictReader(file))
        return cls(tables)

    def cells(self, name: str) -> list[dict[str, str]]:
        """The rows of a chart whose headings are data, as they stand."""
        if name not in self._tables:
            raise ComponentError(f"{name}.csv is missing")
        return self._tables[name]

    def table(self, name: str, row_type: type[Row]) -> list[Row]:
        """The rows of `name`.csv. An empty cell takes the field's default; a tuple or set is split at spaces."""
        fields = msgspec.structs.fields(row_type)
        several = {field.encode_name for field in fields if get_origin(field.type) in (tuple, frozenset)}
        rows = []
        for number, row in enumerate(self.cells(name), 2):
            cells = {key: cell.split() if key in several else cell for key, cell in row.items() if cell}
            try:
                rows.append(msgspec.convert(cells, row_type, strict=False))
            except msgspec.ValidationError as error:
                raise ComponentError(f"{name}.csv, row {number}: {error}") from None
        return rows
