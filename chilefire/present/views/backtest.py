from chilefire.core.words import Message
from chilefire.evaluate.backtest import Backtest
from chilefire.evaluate.rolling import REFERENCE
from chilefire.present.document import Column, Document, Paragraph, Table
from chilefire.present.views import view

_HORIZONS_SHOWN = 12


@view.register
def _(tested: Backtest) -> Document:
    scores = scores_table(tested)
    document: Document = [scores, Paragraph(Message("backtest.explained", level=tested.level))]
    if (tested.table.actual == 0).any():
        document.append(Paragraph(Message("backtest.no_mape")))
    if tested.table.region.nunique() == 1 and len(tested.models) > 1:
        document.append(_by_horizon(tested))
    return [*document, _odds(tested)] if "was_record" in tested.table else document


def scores_table(tested: Backtest) -> Table:
    summary = tested.summary(by=None)
    skill = Message("backtest.skill")
    columns = {
        "model": Column(Message("terms.model")),
        "count": Column(Message("backtest.count"), ",.0f"),
        "pinball": Column(Message("backtest.pinball"), "amount"),
        "mae": Column("MAE", "amount"),
        "rmse": Column("RMSE", "amount"),
        "mape": Column("MAPE", ",.0%"),
        "coverage": Column(Message("backtest.inside"), ".0%"),
        "skill": Column("", "+.1%", skill),
        "skill_low": Column(Message("terms.lower"), "+.0%", skill),
        "skill_high": Column(Message("terms.upper"), "+.0%", skill),
    }
    summary["mape"] /= 100
    summary.loc[summary.model == REFERENCE, ["skill", "skill_low", "skill_high"]] = float("nan")
    if summary.region.nunique() > 1:
        order = {code: at for at, code in enumerate(summary.region.unique())}
        summary = summary.sort_values("region", key=lambda codes: codes.map(order), kind="stable")
        summary["region"] = [(tested.region_names or {}).get(code, Message("terms.total")) for code in summary.region]
        columns = {"region": Column(Message("terms.region"))} | columns
    label, origins = tested.history.label, tested.table.origin
    title = Message("backtest.title", title=tested.history.title, first=label(origins.min()), last=label(origins.max()))
    return Table(title, list(columns.values()), summary[list(columns)].to_numpy().tolist())


def _by_horizon(tested: Backtest) -> Table:
    skills = tested.summary().pivot(index="model", columns="horizon", values="skill").iloc[:, :_HORIZONS_SHOWN]
    columns = [Column(Message("terms.model")), *(Column(str(step), "+.0%") for step in skills)]
    rows = [[model, *skills.loc[model]] for model in tested.models if model != REFERENCE and model in skills.index]
    return Table(Message("backtest.by_horizon"), columns, rows)


def _odds(tested: Backtest) -> Table:
    odds = tested.odds()
    odds = odds[odds.model == tested.models[0]]
    columns = [
        Column(Message("backtest.event")),
        Column(Message("backtest.stated"), ".1%"),
        Column(Message("backtest.happened"), ".1%"),
        Column("Brier", ".3f"),
    ]
    rows = [[_event(row.event), row.stated, row.happened, row.brier] for row in odds.itertuples()]
    return Table(Message("backtest.odds", model=tested.models[0]), columns, rows)


def _event(name: str) -> Message:
    if not name.startswith("exceed_"):
        return Message(f"backtest.event_{name}")
    key = "backtest.event_exceed_by" if name.endswith("_by") else "backtest.event_exceed"
    return Message(key, threshold=float(name.split("_")[1]))
