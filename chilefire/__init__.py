"""Forecast a country's wildfires and burned area, with ranges that hold.

>>> import chilefire
>>> hectares = chilefire.load().series("hectares")
>>> chilefire.forecast(hectares, horizon=6).quantiles([0.05, 0.5, 0.95])  # doctest: +SKIP
"""

from chilefire.core.exports import on_first_use

__version__ = "0.1.0"

# Imported on first use, so that `chilefire --help` loads no numerical library.
_HOMES = {
    "ChilefireError": "core.errors",
    "language": "core.words",
    "Figures": "read.figures",
    "load": "read.load",
    "find_outliers": "prepare.outliers",
    "transform": "prepare.steps",
    "kpss": "prepare.stationarity",
    "diagnose": "prepare.diagnosis",
    "search": "models.search",
    "rank_models": "models.search",
    "reproduce": "papers.chile",
    "Forecast": "forecasts.forecast",
    "Drivers": "series.drivers",
    "read_drivers": "read.drivers",
    "backtest": "evaluate.backtest",
    "report": "evaluate.report",
    "save": "present.save",
    "risk": "forecasts.risk",
    "outlook": "forecasts.season",
    "season_status": "forecasts.season",
    "forecast": "forecasts.run",
    "area": "area",
}

__all__ = list(_HOMES)
__getattr__, __dir__ = on_first_use(__name__, _HOMES)
