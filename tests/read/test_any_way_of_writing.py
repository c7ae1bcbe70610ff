"""A random table, written in random ordinary ways, reads back the same or is refused as ambiguous."""

import csv
import io

import pandas as pd
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from chilefire import ChilefireError
from chilefire.read.load import load

WORDS = [
    ("Year", "Region", "Number of fires", "Area burned", "Total", "Source: the agency"),
    ("Temporada", "Provincia", "N° de incendios", "Superficie afectada", "TOTAL", "Fuente: la agencia"),
    ("Ano", "Distrito", "Ocorrências", "Área ardida", "Total geral", "Fonte: a agência"),
    ("Année", "Département", "Nombre de feux", "Surface brûlée", "Ensemble", "Source : l'agence"),
]
PLACES = ["Río Negro", "Évora", "Corse-du-Sud", "Yukon"]
UNITS = {"ha": 1, "acres": 0.40468564224, "km²": 100}
LABELS = ["{1}", "{0}-{3:02d}", "{0}/{1}", "{0} - {1}", "{2:02d}-{3:02d}"]
MARKS = [("", "."), (",", "."), ("", ","), (".", ","), (" ", ","), ("\u00a0", ",")]


@st.composite
def tables(draw):
    first = draw(st.integers(1965, 2020))
    seasons = range(first, first + draw(st.integers(2, 6)))
    places = draw(st.lists(st.sampled_from(PLACES), min_size=2, max_size=2, unique=True) | st.just(PLACES))
    scale = 10 ** draw(st.sampled_from([0, 1, 2, 3]))
    fires = st.integers(0, 30_000) | st.integers(1990, 2030)
    area = st.integers(0, 3_000_000).map(lambda units: units / scale)
    return {(place, season): (draw(fires), draw(area)) for place in places for season in seasons}


def lay_out(table, layout, words, unit, label, descending, totals):
    time, region, fires, area, total, _ = words
    measures = [fires, f"{area} ({unit})"]
    places = list(dict.fromkeys(place for place, _ in table))
    seasons = sorted({season for _, season in table}, reverse=descending)
    if totals:
        sums = {(total, s): tuple(round(sum(table[p, s][m] for p in places), 3) for m in (0, 1)) for s in seasons}
        table, places = table | sums, [*places, total]
    name = {season: label.format(season - 1, season, (season - 1) % 100, season % 100) for season in seasons}
    if layout == "long":
        return [[time, region, *measures], *([name[s], p, *table[p, s]] for s in seasons for p in places)]
    if layout == "merged header":
        top = ["", *(cell for place in places for cell in (place, ""))]
        body = ([name[s], *(value for p in places for value in table[p, s])] for s in seasons)
        return [top, [time, *measures * len(places)], *body]
    rows = []
    for at, measure in enumerate(measures):
        if layout == "years across":
            block = [[region, *name.values()], *([p, *(table[p, s][at] for s in seasons)] for p in places)]
        else:
            block = [[time, *places], *([name[s], *(table[p, s][at] for p in places)] for s in seasons)]
        rows += [[measure], *block, []]
    return rows


def save(rows, container, marks, separator, encoding, newline):
    if container != "text":
        file = io.BytesIO()
        width = max(map(len, rows))
        pd.DataFrame([[*row, *[""] * (width - len(row))] for row in rows]).to_excel(
            file, header=False, index=False, engine=container
        )
        return io.BytesIO(file.getvalue())

    def spell(cell):
        if isinstance(cell, str):
            return cell
        return f"{cell:,.3f}".rstrip("0").rstrip(".").translate({ord(","): marks[0], ord("."): marks[1]})

    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=newline).writerows([map(spell, row) for row in rows])
    return io.BytesIO(text.getvalue().encode(encoding))


@settings(max_examples=100, phases=[Phase.generate])  # shrinking a failure takes minutes
@given(tables(), st.data())
def test_any_ordinary_way_of_writing_reads_back(values, table, data):
    def any_of(*choices):
        return data.draw(st.sampled_from(choices))

    words, unit = any_of(*WORDS), any_of(*UNITS)
    layout = any_of("long", "merged header", "years across", "regions across")
    rows = lay_out(table, layout, words, unit, any_of(*LABELS), any_of(False, True), any_of(False, True))
    rows = [*any_of([], [["Annual statistics"], []]), *rows, *any_of([], [[], [words[-1]]])]
    margin = any_of([], [""])
    file = save(
        [[*margin, *row] for row in rows],
        any_of("text", "text", "text", "text", "xlsxwriter", "odf"),
        any_of(*MARKS),
        any_of(",", ";", "\t", "|"),
        any_of("utf-8", "utf-8-sig", "cp1252", "utf-16"),
        any_of("\n", "\r\n", "\r"),
    )
    try:
        found = values(load(file))
    except ChilefireError as error:
        assert error.message.key == "read.ambiguous_number", str(error)
        return
    expected = {}
    for (place, season), (fires, area) in table.items():
        for region in (place, "total"):
            for measure, value in (("fires", fires), ("hectares", area * UNITS[unit])):
                expected[region, measure, season, 0] = expected.get((region, measure, season, 0), 0) + value
    assert found == pytest.approx(expected)
