"""The options that add drivers to ARIMA."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from chilefire.core.errors import ChilefireError

if TYPE_CHECKING:
    from chilefire.series.drivers import Drivers


@dataclass(frozen=True)
class DriverOptions:
    driver: Annotated[
        list[Path] | None, Option(help="A file of regressors for ARIMA, by month or year. May be repeated.")
    ] = None
    driver_column: Annotated[list[str] | None, Option(help="Which of its series to use. May be repeated.")] = None
    driver_lag: Annotated[int, Option(help="Use the driver as of this many months before each season.")] = 3
    driver_window: Annotated[int, Option(help="Average the driver over this many months.")] = 3
    driver_future: Annotated[
        bool, Option("--driver-future", help="Use the driver's rows after the last season, as a scenario.")
    ] = False

    def load(self) -> "Drivers | None":
        if not self.driver:
            if self != DriverOptions():
                raise ChilefireError("cli.needs_driver")
            return None
        from chilefire.read.drivers import read_drivers
        from chilefire.series.drivers import Drivers

        table = read_drivers(*self.driver, columns=self.driver_column or ())
        return Drivers(table, self.driver_lag, self.driver_window, self.driver_future)
