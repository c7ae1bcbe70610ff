from typing import Any

from chilefire.core.words import Message, Text
from chilefire.forecasts.forecast import Forecast
from chilefire.present.document import Column, Document, Paragraph, Table
from chilefire.present.views import view
from chilefire.series.history import History


@view.register
def _(forecast: Forecast) -> Document:
    name = (
        forecast.model
        if not forecast.fit or forecast.fit.name == forecast.model
        else f"{forecast.model}: {forecast.fit.name}"
    )
    columns = [step_column(forecast.history), *forecast_columns(forecast.level, name)]
    frame = forecast.to_frame()
    cells = frame[["median", "mean", "lower", "upper"]].to_numpy().tolist()
    rows = [[forecast.history.label(step), *row] for step, row in zip(forecast.index, cells, strict=True)]
    return [Table(forecast.history.title, columns, rows), *provisional_line(forecast.history)]


def step_column(history: History) -> Column:
    return Column(Message("terms.season" if history.steps_a_year == 1 else "terms.month"))


def forecast_columns(level: float, group: Text = "", *, mean: bool = True) -> list[Column]:
    centres = [Message("terms.median"), *([Message("terms.mean")] if mean else [])]
    bounds = [Message("forecast.lower", level=level), Message("terms.upper")]
    return [Column(header, "amount", group) for header in [*centres, *bounds]]


def provisional_seasons(history: History) -> list[str]:
    steps: Any = history.index
    seasons = steps if history.steps_a_year == 1 else ()
    return [history.label(season) for season in sorted(history.provisional) if season in seasons]


def provisional_line(history: History) -> Document:
    seasons = provisional_seasons(history)
    return [Paragraph(Message("forecast.provisional", count=len(seasons), seasons=seasons))] if seasons else []
