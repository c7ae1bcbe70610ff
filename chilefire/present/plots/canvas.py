"""Where a plot is drawn: the user's axes, or a new figure."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import FigureBase

from chilefire.core.errors import ChilefireError

WIDTH = 7.0  # inches: the text width of a report's page


@dataclass
class Canvas:
    """`given` holds the user's axes, which are handed out in order. Without any, `new_figure` is called."""

    new_figure: Callable[[float], FigureBase]
    given: list[Axes] | None = None
    brief: bool = False
    used: list[Axes] = field(default_factory=list)
    height: float = 0.0

    def panels(self, count: int = 1, *, columns: int = 1, height: float = 3.0, first_spans: bool = False) -> list[Axes]:
        """Axes for `count` panels, each `height` inches tall. The first may take a whole row."""
        skipped = columns - 1 if first_spans else 0
        rows = math.ceil((count + skipped) / columns)
        self.height = rows * height
        if self.given is None:
            figure = self.new_figure(self.height)
            grid = figure.add_gridspec(rows, min(columns, count))
            cells = [grid[0, :] if first_spans else grid[0], *(grid[at + skipped] for at in range(1, count))]
            axes = [figure.add_subplot(cell) for cell in cells]
        else:
            axes = self.given[len(self.used) : len(self.used) + count]
            if len(axes) < count:
                raise ChilefireError("present.too_few_axes", given=len(self.given), needed=len(self.used) + count)
        self.used += axes
        return axes

    def drawn(self) -> Any:
        return self.used[0] if len(self.used) == 1 else np.array(self.used, dtype=object)
