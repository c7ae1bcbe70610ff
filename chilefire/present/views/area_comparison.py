from chilefire.area.comparison import PARTS, Comparison
from chilefire.area.trials import FOLDS, brier_column
from chilefire.core.words import Message, show
from chilefire.present.document import Column, Document, Heading, Paragraph, Table
from chilefire.present.views import view

_HUGE = 1e6


@view.register
def _(comparison: Comparison) -> Document:
    title = Message("area.comparison_title", target=comparison.target, fires=comparison.fires)
    return [Heading(title), Paragraph(finding(comparison), strong=True), *tables(comparison)]


def finding(comparison: Comparison) -> Message:
    if comparison.summary["difference_p"].isna().all():
        return Message("area.no_verdict")
    if comparison.winners:
        return Message("area.winners", names=comparison.winners, count=len(comparison.winners), gain=comparison.gain)
    return Message("area.no_winner")


def tables(comparison: Comparison) -> Document:
    document: Document = [_errors(comparison), Paragraph(Message("area.errors_key"))]
    if len(comparison.models) > 1:
        document += [_tests(comparison), Paragraph(Message("area.tests_key", count=len(comparison.models) - 1))]
    if not comparison.distribution.empty:
        document += [_distribution(comparison), Paragraph(Message("area.distribution_key"))]
    return document


def error_cell(value: float) -> float | str:
    """An error that blew up would otherwise fill the page with digits."""
    return show(value, ".1e") if abs(value) >= _HUGE else value


def _p_cell(p: float) -> float | Message:
    return Message("area.p_below", p=0.001) if p <= 0.001 + 1e-12 else p


def _errors(comparison: Comparison) -> Table:
    train, test, against = Message("area.train"), Message("area.test"), Message("area.against_constant")
    columns = [
        Column(Message("terms.model")),
        *(Column(name, ",.2f", part) for part in (train, test) for name in ("MAE", "RMSE")),
        Column(Message("area.difference"), "+,.2f", against),
        Column(Message("area.share_better"), ".0%", against),
        Column("p", ".3f", against),
    ]
    errors = ["train_mae", "train_rmse", "test_mae", "test_rmse", "difference"]
    rows = [
        [name, *map(error_cell, row[errors]), row["share_better"], _p_cell(row["difference_p"])]
        for name, row in comparison.summary.sort_values("test_mae", kind="stable").iterrows()
    ]
    runs = comparison.trials["run"].nunique()
    if comparison.protocol == FOLDS:
        return Table(Message("area.folds_title", count=runs), columns, rows)
    return Table(Message("area.splits_title", count=runs), columns, rows)


def _tests(comparison: Comparison) -> Table:
    tests = {"normality": Message("area.normality"), "rank_sum": Message("area.rank_sum", model=comparison.reference)}
    parts = dict(zip(PARTS, [Message("area.train_short"), Message("area.test_short")], strict=True))
    columns = [Column(part, ".3f", test) for test in tests.values() for part in parts.values()]
    values = comparison.summary[[f"{part}_{test}_p" for test in tests for part in parts]]
    rows = [[name, *map(_p_cell, row)] for name, row in values.iterrows()]
    return Table(Message("area.tests_title"), [Column(Message("terms.model")), *columns], rows)


def _distribution(comparison: Comparison) -> Table:
    names = {
        "pinball": Message("area.pinball"),
        "log_pinball": Message("area.log_pinball"),
        **{brier_column(limit): Message("area.brier", size=limit) for limit in comparison.limits},
        "coverage": Message("area.coverage"),
    }
    scores = comparison.distribution
    columns = [
        Column(Message("area.score")),
        Column(scores.columns[0], ",.4f"),
        Column(Message("area.unconditional"), ",.4f"),
        Column(Message("area.gain"), "+.1%"),
        Column("p", ".3f"),
    ]
    rows = [[names[name], own, usual, gain, _p_cell(p)] for name, own, usual, gain, p in scores.itertuples()]
    return Table(Message("area.distribution_title"), columns, rows)
