"""How the forecast was made, and what the classical pipeline finds in the same figures."""

from chilefire.core.words import Message
from chilefire.evaluate.report import Chapter, Report
from chilefire.present.document import Chart, Column, Document, Heading, Paragraph, Table
from chilefire.present.views import describe
from chilefire.present.views.diagnosis import tests_table, verdict_columns, verdict_row
from chilefire.present.views.search import ranked_models


def method(report: Report) -> Document:
    model = report.chapters[0].brief.forecast.model
    document: Document = [
        Heading(Message("report.method")),
        Paragraph(Message("report.method_auto") if model == "auto" else Message("report.method_other", model=model)),
        Paragraph(Message("report.method_pipeline")),
    ]
    return document + [block for chapter in report.chapters for block in _pipeline(chapter)]


def _pipeline(chapter: Chapter) -> Document:
    diagnosis, findings = chapter.diagnosis, chapter.brief.findings
    document: Document = [
        Heading(Message("report.method_of", title=diagnosis.series.history.title)),
        *describe(diagnosis.series),
        *describe(diagnosis.outliers),
        tests_table(diagnosis),
    ]
    if findings and findings.ranking:
        checks = [[name, *verdict_row(verdict)] for name, verdict in findings.residual_checks().items()]
        document += [
            *ranked_models(findings.ranking, accepted=4, others=1),
            Table(Message("report.residuals"), [Column(Message("terms.model")), *verdict_columns()], checks),
        ]
        if (best := findings.ranking.grid.best) and any(best.order.lags):
            document.append(Chart(findings.ranking, brief=True))
    return document
