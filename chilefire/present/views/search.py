import math
from collections import Counter

from chilefire.core.words import Message
from chilefire.models.arima.candidates import Candidates
from chilefire.models.arima.grid import CRITERIA
from chilefire.models.search import Ranking
from chilefire.present.document import Column, Document, Heading, Paragraph, Table
from chilefire.present.views import view

_NAMES = {"aic": "AIC", "aicc": "AICc", "bic": "BIC", "mape": "MAPE", "mae": "MAE", "rmse": "RMSE"}


@view.register
def _(ranking: Ranking) -> Document:
    return [Heading(ranking.series.history.title), *ranked_models(ranking), Paragraph(Message("search.more"))]


def ranked_models(ranking: Ranking, accepted: int = 8, others: int = 3) -> Document:
    """With this many of the accepted candidates, and of each kind of the others."""
    history, grid = ranking.series.history, ranking.grid
    counts = Counter(candidate.status for candidate in grid.ranked)
    first = grid.ranked[0].order
    summary = Message(
        "search.summary",
        transform=ranking.series.transform.name,
        d=first.d,
        D=first.D,
        constant=Message("terms.yes" if grid.best.data.constant else "terms.no") if grid.best else None,
        count=len(grid.ranked),
        accepted=counts["ok"] + counts["exact"],
        rejected=counts["rejected"],
        failed=counts["failed"],
    )
    document: Document = [Paragraph(summary)]
    tables = _accepted(grid, accepted), _smoothers(ranking), _set_aside(ranking, others)
    document += [table for table in tables if table.rows]
    if (history.values == 0).any():
        document.append(Paragraph(Message("search.no_mape")))
    if grid.best or ranking.smoothers:
        choice = Message("search.chosen", model=ranking.chosen.name, error=_NAMES[ranking.error])
        document.append(Paragraph(choice, strong=True))
    return document


def _error_columns() -> list[Column]:
    group = Message("search.in_sample")
    return [Column("MAPE %", ".1f", group), Column("MAE", "amount", group), Column("RMSE", "amount", group)]


def _accepted(grid: Candidates, shown: int) -> Table:
    columns = [
        Column(Message("terms.model")),
        *(Column(name, ".2f") for name in ("AIC", "AICc", "BIC")),
        *_error_columns(),
        Column(Message("search.least_root"), ".3f"),
    ]
    rows = [
        [
            candidate.order.name,
            *(candidate.scores[name] for name in CRITERIA),
            root if math.isfinite(root := candidate.scores["min_root"]) else None,
        ]
        for candidate in grid.ranked[:shown]
        if candidate.status in ("ok", "exact")
    ]
    return Table(Message("search.accepted", criterion=_NAMES[grid.criterion]), columns, rows)


def _smoothers(ranking: Ranking) -> Table:
    weights = ("alpha", "beta", "gamma", "phi")
    columns = [Column(Message("terms.model")), *(Column(name, ".2f") for name in weights), *_error_columns()]
    rows = [[fit.name, *map(fit.weights.get, weights), *vars(fit.errors).values()] for fit in ranking.smoothers]
    return Table(Message("search.smoothers", error=_NAMES[ranking.error]), columns, rows)


def _set_aside(ranking: Ranking, shown: int) -> Table:
    criterion = ranking.grid.criterion
    rows = [
        [candidate.order.name, candidate.scores.get(criterion), candidate.reason]
        for status in ("rejected", "failed")
        for candidate in [c for c in ranking.grid.ranked if c.status == status][:shown]
    ]
    rows += [[kind, None, reason] for kind, reason in ranking.unfitted.items()]
    score = Column(_NAMES[criterion], "amount" if criterion in ("mae", "rmse") else ".2f")
    return Table(
        Message("search.set_aside"), [Column(Message("terms.model")), score, Column(Message("search.why"))], rows
    )
