import math

from chilefire.core.words import Message
from chilefire.prepare.diagnosis import Diagnosis
from chilefire.prepare.outliers import Outliers
from chilefire.prepare.prepared import Prepared
from chilefire.prepare.stationarity import Verdict
from chilefire.present.document import Column, Document, Heading, Paragraph, Table
from chilefire.present.views import view
from chilefire.present.views.forecast import step_column

_LAGS_SHOWN = 8


@view.register
def _(diagnosis: Diagnosis) -> Document:
    lagged = diagnosis.correlogram.head(_LAGS_SHOWN)
    document: Document = [
        Heading(diagnosis.series.history.title),
        *view(diagnosis.series),
        *view(diagnosis.outliers),
        tests_table(diagnosis),
        Paragraph(Message("diagnosis.differences", count=diagnosis.d)),
    ]
    if len(lagged):
        columns = [Column(Message("diagnosis.lag")), *(Column(str(lag), ".2f") for lag in lagged.index)]
        title = Message("diagnosis.correlogram", d=diagnosis.d, bound=lagged.bound.iloc[0])
        document.append(Table(title, columns, [["ACF", *lagged.acf], ["PACF", *lagged.pacf]]))
    return document


@view.register
def _(series: Prepared) -> Document:
    history = series.history
    span = {"first": history.label(history.index[0]), "last": history.label(history.index[-1])}
    return [Paragraph(Message("diagnosis.series", count=len(history.known), transform=series.transform.name, **span))]


@view.register
def _(outliers: Outliers) -> Document:
    if not outliers.flagged.any():
        return [Paragraph(Message("diagnosis.no_outliers"))]
    columns = [
        step_column(outliers.history),
        Column(Message("terms.observed"), "amount"),
        Column(Message("diagnosis.replacement"), "amount"),
    ]
    rows = zip(
        outliers.labels, outliers.history.values[outliers.flagged], outliers.replaced[outliers.flagged], strict=True
    )
    return [Table(Message("diagnosis.outliers"), columns, list(rows))]


@view.register
def _(verdict: Verdict) -> Document:
    return [Table("", verdict_columns(), [verdict_row(verdict)])]


def tests_table(diagnosis: Diagnosis) -> Table:
    rows = [[d, *verdict_row(test)] for d, tests in diagnosis.tests.items() for test in tests]
    return Table(Message("diagnosis.tests"), [Column("d", "d"), *verdict_columns()], rows)


def p_text(verdict: Verdict) -> Message:
    if math.isnan(verdict.p_value):
        return Message("diagnosis.not_run")
    if verdict.p_value < 0.001:
        return Message("diagnosis.p_exact", bound="<", p=0.001)
    return Message(
        "diagnosis.p_exact" if verdict.p_bound == "=" else "diagnosis.p", bound=verdict.p_bound, p=verdict.p_value
    )


def verdict_columns() -> list[Column]:
    return [
        Column(Message("diagnosis.test")),
        Column(Message("diagnosis.null")),
        Column(Message("diagnosis.statistic"), ".4f"),
        Column(Message("diagnosis.lags"), "d"),
        Column("p"),
        Column(Message("diagnosis.verdict")),
    ]


def verdict_row(verdict: Verdict) -> list[object]:
    name = {"kpss_level": "KPSS", "kpss_trend": "KPSS", "adf": "ADF", "ljung_box": "Ljung-Box"}[verdict.test]
    null = Message(f"diagnosis.null_{verdict.test}")
    if math.isnan(verdict.p_value):
        return [name, null, None, None, None, p_text(verdict)]
    outcome = Message("diagnosis.stands" if verdict.passes else "diagnosis.rejected")
    return [name, null, verdict.statistic, verdict.lags, p_text(verdict), outcome]
