"""The saved model: one JSON document of names, numbers and arrays. docs/area.md describes it.

Loading builds only the classes listed here, from fields of the declared types and shapes, so it can run no code.
A change to any saved field needs a new `VERSION`, and a migration from every earlier one.
"""

import base64
import json
import math
import zlib
from dataclasses import fields
from pathlib import Path
from typing import Annotated, Any, get_args, get_origin, get_type_hints

import numpy as np

from chilefire import __version__
from chilefire.area.analogues import Analogues
from chilefire.area.distribution import Unconditional
from chilefire.area.features import Feature
from chilefire.area.fitted import AreaModel
from chilefire.area.forest import Forest
from chilefire.area.gp import Formula
from chilefire.area.gsgp import Ancestry
from chilefire.area.rivals import Curve, Line, Network
from chilefire.area.rule import Part, Rule
from chilefire.area.svm import KernelSum
from chilefire.core.arrays import Floats
from chilefire.core.errors import ChilefireError
from chilefire.core.files import check_destination, write_atomically

FORMAT, VERSION = "chilefire-area-model", 1
MOST_BYTES = 2_000_000_000  # of a file, and of all its arrays once unpacked
RULES: dict[str, type[Rule]] = {
    "analogues": Analogues,
    "ancestry": Ancestry,
    "curve": Curve,
    "forest": Forest,
    "formula": Formula,
    "kernel-sum": KernelSum,
    "line": Line,
    "network": Network,
    "unconditional": Unconditional,
}


def save(model: AreaModel, path: str | Path) -> None:
    """Write the model to a file, whole or not at all."""
    document = {"format": FORMAT, "version": VERSION, "written_by": __version__, "model": _written(model, AreaModel)}
    try:
        _Reader().model(document["model"])  # never write what would not open
    except ValueError as error:
        raise ChilefireError("area.cannot_save", model=model.name, part=str(error)) from error
    check_destination(Path(path))
    write_atomically(Path(path), json.dumps(document, indent=1).encode() + b"\n")


def load(path: str | Path) -> AreaModel:
    """The model in a file written by `save` or `chilefire area fit`."""
    try:
        with Path(path).open("rb") as file:
            content = file.read(MOST_BYTES) if Path(path).stat().st_size <= MOST_BYTES else b""
    except OSError as error:
        raise ChilefireError("area.cannot_open", path=path, reason=error.strerror) from error
    try:
        document = json.loads(content)
    except (ValueError, RecursionError):
        document = None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        if FORMAT.encode() in content[:100]:
            raise ChilefireError("area.damaged_model", path=path, part="JSON")
        raise ChilefireError("area.not_a_model", path=path)
    version = document.get("version")
    if type(version) is int and version > VERSION:
        raise ChilefireError("area.newer_model", path=path, version=version, known=VERSION)
    try:
        _expect(type(version) is int and version == VERSION, "version")
        return _Reader().model(document.get("model"))
    except ValueError as error:
        raise ChilefireError("area.damaged_model", path=path, part=str(error)) from error


def _saved_types(kind: type[Part]) -> dict[str, Any]:
    types = get_type_hints(kind, include_extras=True)
    return {field.name: types[field.name] for field in fields(kind) if field.metadata.get("saved", True)}


def _dtype(annotated: Any) -> str:
    return "<f8" if get_args(annotated)[0] == Floats else "<i8"


def _written(value: Any, kind: Any) -> Any:
    if get_origin(kind) is Annotated:
        packed = zlib.compress(np.asarray(value, _dtype(kind)).tobytes(), 3)
        return {"shape": list(value.shape), "data": base64.b64encode(packed).decode()}
    if get_origin(kind) is tuple:
        return [_written(item, get_args(kind)[0]) for item in value]
    if not issubclass(kind, Part):
        return kind(value)
    named = {"kind": next(name for name, rule in RULES.items() if type(value) is rule)} if kind is Rule else {}
    return named | {name: _written(getattr(value, name), own) for name, own in _saved_types(type(value)).items()}


def _expect(condition: bool, where: str) -> None:
    if not condition:
        raise ValueError(where)


class _Reader:
    """Raises a ValueError that names the first field that is wrong."""

    def __init__(self) -> None:
        self.room = MOST_BYTES
        self.inputs = 0

    def model(self, stored: Any) -> AreaModel:
        _expect(isinstance(stored, dict), "model")
        features = self.read(stored.get("features"), tuple[Feature, ...], "model.features", {})
        self.inputs = sum(len(feature.labels) for feature in features)
        model: AreaModel = self.read(stored, AreaModel, "model", {})
        return model

    def read(self, stored: Any, kind: Any, where: str, lengths: dict[str, int]) -> Any:
        """`lengths` holds the dimensions met so far in the rule being read, which its later arrays must match."""
        if get_origin(kind) is Annotated:
            return self.array(stored, kind, where, lengths)
        if get_origin(kind) is tuple:
            _expect(isinstance(stored, list), where)
            return tuple(self.read(item, get_args(kind)[0], where, lengths) for item in stored)
        if kind is float:
            _expect(type(stored) in (int, float) and abs(stored) < 1e308, where)
            return float(stored)
        if not issubclass(kind, Part):
            _expect(type(stored) is kind and (kind is not int or abs(stored) < 2**53), where)
            _expect(kind is not str or stored.encode(errors="replace").decode() == stored, where)
            return stored
        _expect(isinstance(stored, dict), where)
        if kind is Rule:
            _expect(str(stored.get("kind")) in RULES, f"{where}.kind")
            kind = RULES[stored["kind"]]
        lengths = {"inputs": self.inputs, "4": 4} if issubclass(kind, Rule) else lengths
        types = _saved_types(kind).items()
        part = kind(**{name: self.read(stored.get(name), own, f"{where}.{name}", lengths) for name, own in types})
        _expect(part.is_sound(self.inputs), where)
        return part

    def array(self, stored: Any, kind: Any, where: str, lengths: dict[str, int]) -> np.ndarray:
        """A dimension whose name ends in `?` may be empty."""
        _expect(isinstance(stored, dict), where)
        shape, names = self.read(stored.get("shape"), tuple[int, ...], where, lengths), get_args(kind)[1].split()
        _expect(len(shape) == len(names), where)
        for name, length in zip(names, shape, strict=True):
            _expect(lengths.setdefault(name, length) == length >= (0 if name.endswith("?") else 1), where)
        size = 8 * math.prod(shape)
        self.room -= size
        _expect(self.room >= 0, where)
        unpacker = zlib.decompressobj()
        try:
            content = unpacker.decompress(base64.b64decode(stored.get("data"), validate=True), size + 1)
        except (ValueError, TypeError, zlib.error) as error:
            raise ValueError(where) from error
        _expect(len(content) == size and unpacker.eof, where)  # the end is reached only if the checksum is right
        values = np.frombuffer(content, _dtype(kind)).reshape(shape)
        _expect(bool(np.isfinite(values).all()), where)
        return values.astype(values.dtype.newbyteorder("="))
