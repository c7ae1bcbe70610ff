"""What was read, and how."""

from collections.abc import Iterator, Sequence

import pandas as pd

from chilefire.core.words import Message, Text, first_few
from chilefire.present.document import Block, Column, Document, Heading, Paragraph, Table
from chilefire.present.views import view
from chilefire.read.account import Difference, Reading, Skipped
from chilefire.read.figures import TOTAL, Figures, season_label

_MOST_NAMES, _MOST_SKIPPED, _MOST_MISMATCHES = 20, 40, 100


@view.register
def _(figures: Figures) -> Document:
    account = figures.account
    document: Document = [Heading(Message("figures.title", source=figures.source)), *_summary(figures)]
    document += [_coverage(figures), _totals(figures)]
    if account.readings:
        document += [Heading(Message("figures.how")), *_readings(account.readings)]
    if account.skipped:
        document += [Heading(Message("figures.skipped")), *_skipped(account.skipped)]
    if account.mismatches:
        largest = sorted(account.mismatches, key=lambda row: (row.month > 0, row.region != TOTAL))[:_MOST_MISMATCHES]
        headers = Message("figures.printed"), Message("figures.sum"), Message("figures.parts")
        document.append(_differences(figures, Message("figures.mismatches"), headers, largest))
        document += _more(len(account.mismatches) - len(largest))
    if account.changes:
        headers = Message("figures.kept"), Message("figures.replaced"), Message("figures.origin")
        document.append(_differences(figures, Message("figures.changes"), headers, account.changes))
    return document


def _summary(figures: Figures) -> Iterator[Block]:
    start = figures.season_start
    why = figures.account.calendar or Message("read.start_by_publisher", country="Chile")
    yield Paragraph(Message("figures.calendar" if start > 1 else "figures.calendar_year", month=start, why=why))
    if figures.regions:
        names = [code if code == name else f"{code} {name}" for code, name in figures.regions.items()]
        yield Paragraph(Message("figures.regions", count=len(names), names=first_few(names, _MOST_NAMES)))


def _more(count: int) -> list[Block]:
    return [Paragraph(Message("figures.more", count=count))] if count > 0 else []


def _widest(figures: Figures) -> str:
    """The total, unless one region was picked to show."""
    return TOTAL if (figures.table.region == TOTAL).any() else next(iter(figures.regions))


def season_totals(figures: Figures) -> pd.DataFrame:
    return figures.table[(figures.table.region == _widest(figures)) & figures.table.month.isna()]


def _coverage(figures: Figures) -> Table:
    def span(seasons: Sequence[int]) -> str | None:
        ends = dict.fromkeys(
            season_label(int(pick(seasons)), figures.season_start) for pick in (min, max) if len(seasons)
        )
        return " … ".join(ends) or None

    rows = []
    for measure in figures.measures:
        table = figures.table[figures.table.measure == measure]
        is_total, is_month = table.region == _widest(figures), table.month.notna()
        totals, months, regions = (table.season[mask].unique() for mask in (is_total & ~is_month, is_month, ~is_total))
        gaps = int(totals.max() - totals.min() + 1 - len(totals)) if len(totals) else None
        rows.append([Message(f"terms.{measure}"), span(totals), gaps, span(months), span(regions)])
    columns = [
        Column(Message("figures.measure")),
        Column(Message("figures.seasons")),
        Column(Message("figures.gaps"), ","),
        Column(Message("figures.with_months")),
        Column(Message("figures.with_regions")),
    ]
    return Table(Message("figures.coverage"), columns, rows)


def _totals(figures: Figures) -> Table:
    wide = (
        season_totals(figures)
        .pivot(index="season", columns="measure", values="value")
        .reindex(columns=figures.measures)
    )
    status: dict[int | None, Text] = dict.fromkeys(figures.provisional, Message("figures.is_provisional"))
    if figures.through:
        status[figures.unfinished] = Message("figures.is_partial", through=figures.through)
    columns = [Column(Message("terms.season")), *(Column(Message(f"terms.{name}"), "amount") for name in wide)]
    columns += [Column(Message("figures.status"))] if status else []
    rows = [
        [season_label(season, figures.season_start), *values, status.get(season, "")][: len(columns)]
        for season, *values in wide.itertuples()
    ]
    return Table(Message("figures.totals"), columns, rows)


def _place(table: Reading | Skipped) -> Message:
    return Message("read.in_sheet" if table.sheet else "read.in_file", file=table.file, sheet=table.sheet)


def _readings(readings: list[Reading]) -> Iterator[Block]:
    """Of tables that were read alike, such as a sheet for each season, the first in full."""
    alike: dict[object, list[Reading]] = {}
    for reading in readings:
        manner = (
            reading.layout.key,
            tuple(str(use.role) for use in reading.uses),
            frozenset(d.key for d in reading.details),
        )
        alike.setdefault((reading.file, manner), []).append(reading)
    for first, *others in alike.values():
        title = Message("figures.table", place=_place(first), cells=first.cells, layout=first.layout)
        yield Table(title, [Column(Message("figures.columns")), Column(Message("figures.read_as"))], first.uses)
        yield from map(Paragraph, first.details)
        if others:
            places = [f"“{other.sheet}” {other.cells}" if other.sheet else other.cells for other in others]
            yield Paragraph(Message("figures.alike", count=len(others), places=places))


def _skipped(skipped: list[Skipped]) -> Iterator[Block]:
    for table in skipped[:_MOST_SKIPPED]:
        yield Paragraph(Message("read.at_cells", place=_place(table), cells=table.cells, text=table.reason))
    yield from _more(len(skipped) - _MOST_SKIPPED)


def _differences(figures: Figures, title: Message, headers: tuple[Message, ...], rows: list[Difference]) -> Table:
    columns = [Column(Message(key)) for key in ("terms.region", "figures.measure", "terms.season")]
    columns += [Column(Message("terms.month"), "d"), Column(headers[0], ",.10g"), Column(headers[1], ",.10g")]
    cells = [
        [
            row.region,
            Message(f"terms.{row.measure}"),
            season_label(row.season, figures.season_start) if row.season else Message("figures.all_seasons"),
            int(row.month) or None,
            round(row.kept, 2),
            round(row.other, 2),
            row.kind,
        ]
        for row in rows
    ]
    return Table(title, [*columns, Column(headers[2])], cells)
