"""From a user's table to a model's inputs."""

import numpy as np
import pandas as pd
import pytest

from chilefire import ChilefireError, area
from chilefire.area.fires import read_fires

QUICK = {"trees": 10}


@pytest.fixture
def model(fires):
    return area.fit(fires, settings=QUICK)


def test_galicia_uses_nothing_that_is_known_only_after_the_fire(agency_data):
    fires = read_fires(agency_data / "world" / "galicia" / "galicia_fires_weather.csv")
    assert (fires.target, len(fires)) == ("superficie", 20_545)
    weather = {"ALTITUD", "TMEDIA", "PRECIPITACION", "TMIN", "TMAX", "DIR", "VELMEDIA", "RACHA", "SOL"}
    assert set(fires.columns) == {"fecha", "lat", "lng", "PRESMAX", "PRESMIN"} | weather
    assert fires.columns["fecha"][[0, -1]].tolist() == [2, 12]


def test_montesinho_has_twelve_inputs_with_months_and_weekdays_as_numbers(montesinho_file):
    fires = read_fires(montesinho_file)
    assert [values[0] for values in fires.columns.values()] == [7, 5, 3, 5, 86.2, 26.2, 94.3, 5.1, 8.2, 51, 6.7, 0]
    assert fires.notes == ()


def test_a_column_of_unknown_meaning_is_an_input_only_by_name(fires):
    table = fires.assign(helicopter_hours=fires["area"] * 2, duration=fires["area"])
    usual = read_fires(table)
    assert list(usual.columns) == ["month", "fuel", "temp", "RH", "wind", "rain"]
    assert "Left out: helicopter_hours, duration" in str(usual.notes[0])
    chosen = read_fires(table, "AREA", ["Temp, helicopter hours", "duration"])
    assert list(chosen.columns) == ["temp", "helicopter_hours", "duration"]
    assert "known only after a fire: duration" in str(chosen.notes[0])


def test_a_paper_s_svm_takes_its_own_inputs_unless_the_user_chose(fires):
    assert area.fit(fires, "svm-cortez").labels == ["temp", "RH", "wind", "rain"]
    assert area.fit(fires, "svm-cortez", features="month,temp,RH,wind,rain").labels[0] == "month"


@pytest.mark.parametrize(
    "cells",
    [
        ["feb", "Diciembre", None, "Sept."],
        [2, 12, np.nan, 9],
        ["25/02/2020", "03/12/2020", "", "01/09/2021"],
        ["02/25/2020", "12/03/2020", "NA", "09/01/2021"],
        pd.to_datetime(["2020-02-25", "2020-12-03", None, "2021-09-01"]),
    ],
)
def test_months_and_dates_are_read_in_any_spelling(cells):
    table = pd.DataFrame({"fecha": list(cells) * 3, "temp": 20, "area": 1})
    np.testing.assert_array_equal(read_fires(table).columns["fecha"][:4], [2, 12, np.nan, 9])


def test_a_spreadsheet_s_export_gives_the_same_model(fires, fires_file, tmp_path):
    untidy = fires.rename(columns=str.upper).assign(FUEL=fires["fuel"].str.title())
    text = untidy.to_csv(sep=";", decimal=",", index=False)
    (tmp_path / "excel.csv").write_bytes(f"Incendios del año\n\n{text};;;;;;9999,5\n\nFuente: CONAF\n".encode("cp1252"))
    clean, other = (area.fit(path, settings=QUICK) for path in (fires_file, tmp_path / "excel.csv"))
    assert other.fires == 120
    np.testing.assert_array_equal(other.predict(fires_file).ranges, clean.predict(untidy).ranges)


@pytest.mark.parametrize(
    ("change", "options", "message"),
    [
        (lambda t: t.rename(columns={"area": "burnt"}), {}, "Name it with --target"),
        (lambda t: t.assign(hectares=1), {}, "--target: area, hectares"),
        (lambda t: t[["area"]].assign(q=1), {}, "Name the inputs with --features"),
        (lambda t: t, {"features": "temp,area"}, "cannot be an input"),
        (lambda t: t, {"features": "slope"}, "no column “slope”"),
        (lambda t: t.assign(slope=np.nan), {"features": "temp,slope"}, "slope is empty"),
        (lambda t: t.head(9), {}, "used: 9; needed: 10"),
        (lambda t: t.assign(area=t["area"].mask(t.index == 4, -2)), {}, "fire 5: a size of -2"),
        (lambda t: t.assign(temp=t["temp"].mask(t.index == 4, np.inf)), {}, "temp, fire 5: the value is infinite"),
        (lambda t: t.assign(temp=t["temp"].astype(object).mask(t.index == 4, "hot")), {}, "“hot” is not a number"),
        (lambda t: t.assign(month=t["month"].mask(t.index == 4, "13")), {}, "fire 5: “13” is not a month"),
        (lambda t: t.assign(month="01/02/2020"), {}, "the day or the month first"),
        (lambda t: t.assign(day="someday"), {}, "not a day of the week"),
        (lambda t: t.rename(columns={"wind": "temp"}), {}, "more than one column named temp"),
    ],
)
def test_a_bad_table_gets_a_message_that_names_the_cause(fires, change, options, message):
    with pytest.raises(ChilefireError, match=message):
        area.fit(change(fires), **options)


def test_a_row_of_totals_is_not_a_fire(fires):
    fires.insert(0, "name", "El Boldo")
    fires.loc[len(fires)] = {"name": "TOTAL", **fires.sum(numeric_only=True)}
    assert read_fires(fires).sizes.tolist() == fires["area"].tolist()[:-1]


def test_gaps_are_reported_and_a_missing_size_is_not_zero(fires):
    fires.loc[:2, "area"] = fires.loc[5:6, "temp"] = np.nan
    model = area.fit(fires, "linear")
    assert model.fires == 117
    assert [note.values["count"] for note in model.remarks()] == [3, 2]


def test_predictions_follow_the_inputs_and_are_in_order(model):
    cool, hot = (model.predict({"temp": temp, "fuel": "Scrub"}, exceed=[10, 1]) for temp in (12, 36))
    assert hot.sizes[0] > 3 * cool.sizes[0]
    assert hot.ranges[0, 0] < hot.sizes[0] < hot.ranges[0, 1]
    assert 1 > hot.chances[0, 0] > hot.chances[0, 1] > cool.chances[0, 1] > 0


def test_one_fire_equals_its_row_in_a_table(model, fires):
    one, table = model.predict(fires.drop(columns="area").iloc[7]), model.predict(fires.set_axis(fires.index[::-1]))
    np.testing.assert_allclose(one.to_frame().iloc[0, 2:].astype(float), table.to_frame().iloc[7, 2:].astype(float))


def test_a_weather_option_finds_its_column_in_another_language(fires):
    model = area.fit(fires.rename(columns={"temp": "Temperatura (°C)"}).drop(columns="RH"), "linear")
    by_role = model.predict({"temp": 35, "rh": 20})
    assert by_role.sizes == model.predict({"Temperatura (°C)": 35}).sizes != model.predict({"temp": 30}).sizes
    assert "without effect: rh" in str(by_role.notes[0])


@pytest.mark.parametrize("name", ["analogues", "linear"])
def test_an_unseen_category_is_unknown_and_reported(fires, name):
    model = area.fit(fires, name)
    unseen = model.predict({"temp": 30, "fuel": "peat"})
    assert unseen.sizes == model.predict({"temp": 30}).sizes != model.predict({"temp": 30, "fuel": "scrub"}).sizes
    assert "fuel has values that no training fire had, which are taken as unknown: peat" in str(unseen)


def test_numeric_looking_categories_match_their_training_labels(fires):
    model = area.fit(fires.assign(fuel=fires["fuel"].map({"scrub": "1", "pine": "2b", "grass": "3c"})), "linear")
    assert (
        model.predict({"fuel": 1.0}).sizes == model.predict({"fuel": "1"}).sizes > model.predict({"fuel": "2B"}).sizes
    )


def test_a_number_given_as_text_has_a_decimal_point(model):
    assert model.predict({"wind": "4.125"}).sizes == model.predict({"wind": 4.125}).sizes


def test_a_wild_prediction_is_held_to_the_largest_fire(fires):
    wild = area.fit(fires, "linear").predict({"temp": 3000})
    assert wild.sizes == [fires["area"].max()]
    assert {"area.outside_range", "area.held_to_ceiling"} <= {note.key for note in wild.notes}


def test_a_table_that_lacks_inputs_is_refused_with_all_their_names(model, fires):
    with pytest.raises(ChilefireError, match="lacks columns that the model needs: RH, wind"):
        model.predict(fires.drop(columns=["RH", "wind"]))
