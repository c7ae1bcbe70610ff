from chilefire.core.words import Message, Text
from chilefire.forecasts.regions import RegionalForecast
from chilefire.present.document import Column, Document, Paragraph, Table
from chilefire.present.views import view
from chilefire.present.views.forecast import forecast_columns, provisional_line
from chilefire.read.figures import TOTAL
from chilefire.series.history import RECENT_SEASONS, History, measure_title

_LATER_SHOWN = 5
_MONTHS_SHOWN = 12


@view.register
def _(regional: RegionalForecast) -> Document:
    if regional.total.history.steps_a_year > 1:
        return [_months_table(regional), Paragraph(Message("regions.monthly_adding"))]
    adding = Paragraph(Message("regions.adding", count=RECENT_SEASONS))
    return [regions_table(regional), adding, *provisional_line(regional.total.history)]


def regions_table(regional: RegionalForecast, later: int = _LATER_SHOWN) -> Table:
    """The coming season in full, and later seasons' medians."""
    total = regional.total
    labels = [total.history.label(season) for season in total.index]
    columns = [
        Column(Message("terms.region")),
        Column(Message("regions.recent_mean", count=RECENT_SEASONS), "amount"),
        *forecast_columns(total.level, labels[0]),
        *(Column(label, "amount", Message("regions.later_medians")) for label in labels[1 : later + 1]),
    ]
    figures = regional.to_frame()[["median", "mean", "lower", "upper"]].to_numpy().reshape(-1, len(labels), 4)
    rows = [
        [region_name(made.history), made.history.recent.mean(), *steps[0], *steps[1 : later + 1, 0]]
        for made, steps in zip(regional.forecasts.values(), figures, strict=True)
    ]
    return Table(Message("regions.title", measure=measure_title(total.history.measure)), columns, [*rows[1:], rows[0]])


def _months_table(regional: RegionalForecast) -> Table:
    total, *regions = regional.forecasts.values()
    months = total.index[:_MONTHS_SHOWN]
    columns = [Column(Message("terms.region")), *(Column(str(month), "amount") for month in months)]
    rows = [[region_name(made.history), *made.median[months]] for made in (*regions, total)]
    return Table(Message("regions.monthly_title", measure=measure_title(total.history.measure)), columns, rows)


def region_name(history: History) -> Text:
    return Message("terms.total") if history.region == TOTAL else history.region_name
