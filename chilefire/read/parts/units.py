"""Which measure figures are of, and the factor that brings them to fires or hectares."""

from dataclasses import dataclass, field

import numpy as np

from chilefire.core.arrays import Floats
from chilefire.core.words import Message
from chilefire.read.knowledge.meaning import AREA, FIRES, HECTARES, VALUE, Meaning, hectares_in
from chilefire.read.layout.context import Context
from chilefire.read.options import Options

_EARTH_LAND_HECTARES = 1.5e10
_MOST_FIRES = 1e9


@dataclass
class Units:
    context: Context
    options: Options
    notes: list[Message] = field(default_factory=list)
    details: list[Message] = field(default_factory=list)

    def measure(self, found: Meaning) -> str:
        """FIRES, AREA or VALUE: by the header, or else by `--unit`, or else by the titles."""
        if found.measure not in (None, VALUE):
            return str(found.measure)
        if self.options.unit:
            return str(self.options.unit.measure)
        return titled[0] if (titled := self.context.measure()) else VALUE

    def settle(self, found: Meaning, values: Floats) -> tuple[str, float]:
        measure, place, option = self.measure(found), self.context.block.grid.place, self.options.unit
        if measure == FIRES and found.measure != FIRES and not option and not self.context.measure()[1]:  # type: ignore[index]
            measure = FIRES if (np.nan_to_num(values) % 1 == 0).all() else VALUE
            if measure == FIRES:
                self.notes.append(Message("read.taken_as_fires", place=place))
        if measure == VALUE:
            self.notes.append(Message("read.taken_as_value", place=place))
            return VALUE, 1.0
        if measure == FIRES:
            scale = max(found.scale, self.context.scale_of_fires())
            return FIRES, option.scale if option and not option.unit else self._scaled(scale, 1, values, _MOST_FIRES)
        stated = found if found.unit else self.context.unit()
        if option and option.unit and not (stated and self.options.several_files):
            if stated and stated.unit != option.unit:
                self.notes.append(Message("read.unit_overridden", place=place, stated=stated.unit, given=option.text))
            self.details.append(Message("read.unit_by_option", unit=option.text))
            return HECTARES, hectares_in(option.unit) * option.scale
        if not stated:
            return AREA, self._scaled(found.scale, 1, values, _EARTH_LAND_HECTARES)
        each = hectares_in(str(stated.unit))
        factor = each * self._scaled(max(found.scale, stated.scale), each, values, _EARTH_LAND_HECTARES)
        self.details.append(
            Message("read.unit_stated" if factor == 1 else "read.unit_converted", unit=stated.unit, factor=factor)
        )
        return HECTARES, factor

    def _scaled(self, scale: float, each: float, values: Floats, most: float) -> float:
        """A header may say "millions" over figures that are not."""
        if scale > 1 and np.nanmax(values, initial=0) * each * scale > most:
            self.notes.append(Message("read.scale_ignored", place=self.context.block.grid.place, scale=int(scale)))
            return 1.0
        if scale > 1:
            self.details.append(Message("read.scaled", scale=int(scale)))
        return scale
