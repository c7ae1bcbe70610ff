from chilefire.core.words import Message, Text
from chilefire.papers.chile import PaperTable, Reproduction
from chilefire.present.document import Column, Document, Heading, Paragraph, Table
from chilefire.present.views import view

_QUANTITIES: dict[str, tuple[Text, str]] = {
    "statistic": (Message("diagnosis.statistic"), ".3f"),
    "aic": ("AIC", ".2f"),
    "mape": ("MAPE", ".1f"),
    "mae": ("MAE", ",.0f"),
    "rmse": ("RMSE", ",.0f"),
    "mean_error": (Message("reproduce.mean_error_column"), ",.0f"),
    "squares": (Message("reproduce.squares"), ".4f"),
    "median": (Message("terms.median"), ",.0f"),
    "lower": (Message("terms.lower"), ",.0f"),
    "upper": (Message("terms.upper"), ",.0f"),
}


@view.register
def _(reproduction: Reproduction) -> Document:
    document: Document = [Heading(Message("reproduce.title")), Paragraph(Message("reproduce.basis"))]
    for table in reproduction.tables:
        document += [_table(table), *map(Paragraph, table.differences)]
    return document


def _table(table: PaperTable) -> Table:
    labels = {1: Message("reproduce.series"), 6: Message("terms.season"), 7: Message("terms.season")}
    columns = [Column(labels.get(table.number, Message("terms.model")))]
    rows: list[list[object]] = [[row.label] for row in table.rows]

    def add(column: Column, values: list[object]) -> None:
        columns.append(column)
        for row, value in zip(rows, values, strict=True):
            row.append(value)

    if table.number in (4, 5):
        add(Column(Message("reproduce.run_as")), [row.model or None for row in table.rows])
    for side in ("printed", "computed"):
        figures = [getattr(row, side) for row in table.rows]
        for name in dict.fromkeys(name for row in figures for name in row if name in _QUANTITIES):
            header, spec = _QUANTITIES[name]
            header = "“RMSE”" if (name, side) == ("mean_error", "printed") else header
            spec = ",.2f" if table.number == 2 and name in ("mae", "rmse") else spec
            add(Column(header, spec, Message(f"reproduce.{side}")), [row.get(name) for row in figures])
    if table.number >= 6:
        add(Column(Message("terms.observed"), ",.0f"), [row.computed.get("observed") for row in table.rows])
    return Table(Message(f"reproduce.table_{table.number}"), columns, rows)
