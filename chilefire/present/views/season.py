from collections.abc import Mapping, Sequence

import numpy as np

from chilefire.core.words import Message, Text, first_few
from chilefire.forecasts.risk import exceed_column, risk
from chilefire.forecasts.season import Outlook, SeasonStatus
from chilefire.forecasts.season.standing import COMPARISONS, Standing, runs_of
from chilefire.present.document import Column, Document, Heading, Paragraph, Table
from chilefire.present.views import view
from chilefire.present.views.forecast import forecast_columns, provisional_line

_MOST_NAMES = 8
_RECENT = 10


@view.register
def _(outlook: Outlook) -> Document:
    return [*_season(outlook, ()), *provisional_line(outlook.history)]


@view.register
def _(status: SeasonStatus) -> Document:
    document: Document = []
    for measure, outlook in status.outlooks.items():
        document += [*_season(outlook, status.thresholds), *_regions(outlook, status.regions[measure])]
    outlooks = list(status.outlooks.values())
    if waiting := [outlook for outlook in outlooks if not outlook.through]:
        history, season = waiting[0].history, waiting[0].season
        halfway = history.season_start + 4
        example = f"{season - (history.season_start > 1) + halfway // 12}-{halfway % 12 + 1:02d}"
        about = {"title": [outlook.history.title for outlook in waiting], "season": history.label(season)}
        document.append(Paragraph(Message("season.how_to_supply", example=example, **about)))
    return [*document, *provisional_line(outlooks[0].history)]


def heading(outlook: Outlook) -> Message:
    about = {"title": outlook.history.title, "season": outlook.history.label(outlook.season)}
    if outlook.through:
        return Message("season.heading", through=outlook.through, **about)
    return Message("season.heading_before", **about)


def _season(outlook: Outlook, thresholds: tuple[float, ...]) -> Document:
    row = outlook.columns()
    final = {name: row[name][0] for name in ("median", "mean", "lower", "upper")}
    return [
        Heading(heading(outlook)),
        *(_so_far(outlook, outlook.standing) if outlook.standing else []),
        Paragraph(Message("season.final_line", level=outlook.level, **final), strong=True),
        *map(Paragraph, _odds(outlook, thresholds)),
    ]


def _so_far(outlook: Outlook, standing: Standing) -> Document:
    columns = [
        Column(""),
        Column(Message("season.to_date"), "amount"),
        Column(Message("season.change"), "+,.0%"),
        Column(Message("season.seasons_used")),
    ]
    rows = [[Message("season.this_season"), standing.so_far, None, outlook.history.label(outlook.season)]]
    for header, count in zip(_comparison_headers(outlook), COMPARISONS.values(), strict=True):
        if used := standing.seasons(count):
            mean = standing.mean(count)
            rows.append([header, mean, standing.so_far / mean - 1 if mean else None, _named(outlook, used)])
    among = _named(outlook, standing.seasons())
    lines = [Message("season.rank_line", rank=standing.rank, count=standing.ranked, seasons=among)] if among else []
    recent = outlook.history.to_series().dropna().index[-_RECENT:]
    if len(lacking := recent.difference(standing.earlier.index)):
        lines.append(Message("season.totals_only", seasons=_named(outlook, runs_of(lacking))))
    return [Table("", columns, rows), *map(Paragraph, lines)]


def _odds(outlook: Outlook, thresholds: tuple[float, ...]) -> list[Message]:
    odds, history = risk(outlook, thresholds).table.iloc[0], outlook.history
    record = {"record": odds.record, "season": history.label(history.index[np.nanargmax(history.values)])}
    lines = [
        Message("season.threshold_passed", threshold=threshold)
        if outlook.so_far > threshold
        else Message("season.threshold_chance", threshold=threshold, chance=odds[exceed_column(threshold)])
        for threshold in thresholds
    ]
    if outlook.so_far > odds.record:
        return [*lines, Message("season.record_passed", **record)]
    return [*lines, Message("season.record_chance", chance=odds.p_record, **record)]


def _regions(total: Outlook, regions: Mapping[str, Outlook]) -> Document:
    if not regions:
        return []
    columns, same_date = [Column(Message("terms.region"))], Message("season.at_same_date")
    if total.standing:
        columns += [Column(Message("season.so_far"), "amount")]
        columns += [Column(header, "amount", same_date) for header in _comparison_headers(total)]
        columns += [Column(Message("season.rank"), "s", same_date)]
    columns += forecast_columns(total.level, Message("season.final"), mean=not total.standing)
    rows, different = [], []
    for outlook in regions.values():
        row: list[object] = [outlook.history.region_name]
        if (standing := outlook.standing) and total.standing:
            rank = Message("season.rank_of", rank=standing.rank, count=standing.ranked)
            row += [standing.so_far, *map(standing.mean, COMPARISONS.values()), rank]
            if any(
                standing.seasons(count) not in ([], total.standing.seasons(count)) for count in COMPARISONS.values()
            ):
                different.append(outlook.history.region_name)
        final = outlook.columns()
        rows.append(
            row + [final[name][0] for name in ("median", "mean", "lower", "upper") if name != "mean" or not standing]
        )
    names = first_few(different, _MOST_NAMES)
    lines = [Paragraph(Message("season.own_seasons", regions=names))] if different else []
    return [Table(Message("regions.title", measure=total.history.title), columns, rows), *lines]


def _comparison_headers(outlook: Outlook) -> list[Message]:
    is_last = outlook.standing and outlook.standing.seasons(1) == [(outlook.season - 1,) * 2]
    latest = Message("season.last_season") if is_last else Message("season.latest_with_months")
    return [latest, Message("season.mean_5"), Message("season.mean_10")]


def _named(outlook: Outlook, runs: Sequence[tuple[int, int]]) -> list[Text]:
    label = outlook.history.label
    return [
        label(last) if first == last else Message("season.run", first=label(first), last=label(last))
        for first, last in runs
    ]
