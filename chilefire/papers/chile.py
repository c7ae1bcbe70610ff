"""The Chilean paper's Tables 1-7, computed from CONAF's figures and set beside the printed ones."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from chilefire.core.result import Result
from chilefire.core.words import Message, Text
from chilefire.forecasts.forecast import Forecast
from chilefire.forecasts.single import Recipe
from chilefire.models.arima.fit import ArimaFit
from chilefire.models.arima.model import Arima
from chilefire.models.paper import better_optimum
from chilefire.models.smoothing.model import Smoother
from chilefire.papers import printed
from chilefire.prepare.diagnosis import Diagnosis, diagnose
from chilefire.prepare.prepared import Prepared, errors_between
from chilefire.prepare.stationarity import kpss
from chilefire.prepare.steps import prepare
from chilefire.read.bundled import bundled

# What gives the paper's numbers, by its name for the row. Nothing that was tried gives its other two rows.
_SMOOTHERS = {"double": "holt", "double_damped": "damped", "brown": "ses"}


@dataclass(frozen=True)
class Row:
    """`model` is what was run. A quantity that the paper does not print, or that is not computed, is left out."""

    label: Text
    measure: str
    model: str
    printed: dict[str, float]
    computed: dict[str, float]


@dataclass(frozen=True)
class PaperTable:
    """`differences` explains where the paper's words or figures part from what its data give."""

    number: int
    rows: list[Row]
    differences: list[Message]


@dataclass(frozen=True, eq=False, repr=False)
class Reproduction(Result):
    """Attributes:
    diagnoses, forecasts: By measure, on the paper's seasons and with its outlier rule.
    since: By measure, what CONAF has recorded after them.
    """

    topic = "reproduce"
    tables: tuple[PaperTable, ...]
    diagnoses: dict[str, Diagnosis]
    forecasts: dict[str, Forecast]
    since: dict[str, pd.Series]

    def to_frame(self) -> pd.DataFrame:
        cells = [
            (table.number, row.measure, row.label, row.model, name, row.printed.get(name), row.computed.get(name))
            for table in self.tables
            for row in table.rows
            for name in row.printed | row.computed
        ]
        return pd.DataFrame(cells, columns=["table", "measure", "row", "model", "quantity", "printed", "computed"])


def reproduce() -> Reproduction:
    figures = bundled()
    whole = {measure: figures.series(measure) for measure in ("fires", "hectares")}
    known = {measure: y.loc[: printed.LAST_SEASON] for measure, y in whole.items()}
    since = {measure: y.loc[printed.LAST_SEASON + 1 :] for measure, y in whole.items()}
    diagnoses = {measure: diagnose(y, outliers="replace", d=1) for measure, y in known.items()}
    forecasts = {measure: Recipe("paper").forecast(diagnoses[measure].series.history, 6) for measure in known}
    fires, area = (diagnosis.series for diagnosis in diagnoses.values())
    sarima = _sarima_table(area, forecasts["hectares"].fit)
    tables = (
        _kpss_table(diagnoses),
        _arima_table(prepare(known["fires"], transform="none")),
        sarima,
        _smoother_table(4, fires),
        _smoother_table(5, area, rival=sarima.rows[0]),
        _forecast_table(6, forecasts["fires"], since["fires"]),
        _forecast_table(7, forecasts["hectares"], since["hectares"]),
    )
    return Reproduction(tables, diagnoses, forecasts, since)


def _kpss_table(diagnoses: dict[str, Diagnosis]) -> PaperTable:
    rows = []
    for measure, diagnosis in diagnoses.items():
        test, title = kpss(np.diff(diagnosis.series.z), "ct"), diagnosis.series.history.title
        rows.append(Row(title, measure, "kpss", {"statistic": printed.KPSS[measure]}, {"statistic": test.statistic}))
    found = diagnoses["hectares"].outliers
    old, new = found.history.values[found.flagged].tolist(), found.replaced[found.flagged].tolist()
    cleaning = Message("reproduce.cleaning", seasons=found.labels, old=old, new=new)
    return PaperTable(1, rows, [Message("reproduce.kpss", lags=test.lags), cleaning])


def _arima_table(counts: Prepared) -> PaperTable:
    names, rows = ("aic", "mape", "mae", "rmse"), []
    for (p, q), values in printed.ARIMA.items():
        fit = Arima(p, 1, q).fit(counts)
        scores = _scores(fit)
        computed = {name: scores[name] for name in names}
        rows.append(Row(f"({p},1,{q})", "fires", fit.name, dict(zip(names, values, strict=True)), computed))
    lowest = {name: min(rows, key=lambda row: row.computed[name]).label for name in ("aic", "rmse")}
    misprint = max(rows, key=lambda row: abs(row.computed["rmse"] - row.printed["rmse"]))
    swapped = {"row": misprint.label, "printed": misprint.printed["rmse"], "computed": misprint.computed["rmse"]}
    differences = [
        Message("reproduce.raw_counts"),
        Message("reproduce.lowest_aic", **lowest),
        Message("reproduce.misprinted_rmse", **swapped),
    ]
    return PaperTable(2, rows, differences)


def _sarima_table(area: Prepared, chosen: Any) -> PaperTable:
    rows = []
    for (p, q, P, Q), values in printed.SARIMA.items():
        model = Arima(p, 1, q, P, 0, Q, period=4)
        fit = chosen if model == Arima(*chosen.order) else model.fit(area)
        shown = dict(zip(("aic", "mape", "mae", "mean_error"), values, strict=True))
        rows.append(Row(f"({p},1,{q})({P},0,{Q})", "hectares", fit.name, shown, _scores(fit)))
    return PaperTable(3, rows, [Message("reproduce.mean_error"), Message("reproduce.ridge", row=rows[-1].label)])


def _scores(fit: ArimaFit) -> dict[str, float]:
    """As R gives them: from scaled residuals, with the first season scored as exact, against the cleaned values."""
    actual = fit.series.values
    fitted = fit.transform.inverse(fit.series.z - np.nan_to_num(fit.residuals))
    return {"aic": fit.aic, **vars(errors_between(actual, fitted)), "mean_error": float(np.mean(actual - fitted))}


def _smoother_table(number: int, series: Prepared, rival: Row | None = None) -> PaperTable:
    measure, rows = series.history.measure, []
    for label, values in printed.SMOOTHERS[measure].items():
        kind, computed = _SMOOTHERS.get(label, ""), {}
        if kind:
            fit = Smoother(kind).fit(series)
            computed = vars(errors_between(series.values, fit.transform.inverse(fit.fitted))) | {"squares": fit.squares}
        shown = dict(zip(("mape", "mae", "rmse"), values, strict=True))
        rows.append(Row(Message(f"reproduce.row_{label}"), measure, kind, shown, computed))
    if rival is None:
        return PaperTable(number, rows, [Message("reproduce.smoother_names"), Message("reproduce.smoother_optima")])
    fitted = [row.computed for row in rows if row.computed]
    beaten = [name.upper() for name in ("mape", "mae", "rmse") if max(c[name] for c in fitted) < rival.computed[name]]
    return PaperTable(number, rows, [Message("reproduce.smoothers_win", errors=beaten, rmse=rival.computed["rmse"])])


def _forecast_table(number: int, made: Forecast, since: pd.Series) -> PaperTable:
    history, names, rows = made.history, ("median", "lower", "upper"), []
    fit: Any = made.fit
    frame = made.to_frame().set_index("season")
    for season, values in zip(frame.index, printed.FORECASTS[history.measure], strict=True):
        computed = {name: float(frame.loc[season, name]) for name in names}
        computed |= {"observed": float(since[season])} if season in since else {}
        shown = dict(zip(names, map(float, values), strict=True))
        rows.append(Row(history.label(season), history.measure, fit.name, shown, computed))
    differences = [Message("reproduce.no_better", aic=fit.aic)]
    if better := better_optimum(fit):
        median = better.transform.inverse(better.predict(1).quantiles(np.array([0.5]))).item()
        differences = [Message("reproduce.better", aic=fit.aic, best=better.aic, season=rows[0].label, median=median)]
    if history.measure == "hectares":
        differences.append(Message("reproduce.misprinted_bounds"))
    for row in rows:
        if (ratio := row.computed.get("observed", 0) / row.computed["upper"]) > 1:
            differences.append(Message("reproduce.exceeded", season=row.label, ratio=ratio))
    return PaperTable(number, rows, differences)
