import numpy as np
import pandas as pd
import pytest

import chilefire
from chilefire import ChilefireError, Drivers
from chilefire.read.drivers import read_drivers
from chilefire.series.history import as_history

MONTHS = pd.period_range("1979-01", "2030-12", freq="M")


@pytest.fixture
def rain():
    return pd.Series(np.random.default_rng(0).normal(size=len(MONTHS)), MONTHS, name="rain")


@pytest.fixture
def burned(rain):
    """July seasons that follow the rain of the April before them."""
    seasons = range(1981, 2021)
    noise = np.random.default_rng(1).normal(0, 0.1, len(seasons))
    series = pd.Series(1000 * np.exp(noise - [rain[f"{season - 1}-04"] for season in seasons]), seasons)
    series.attrs["season_start"] = 7
    return series


def test_a_season_takes_the_months_that_end_a_lag_before_it(rain, burned):
    _, rows = Drivers(rain, lag=14, window=2).align(as_history(burned), 6)
    assert len(rows) == len(burned) + 2
    assert rows[-1, 0] == pytest.approx(rain["2020-04":"2020-05"].mean())


def test_a_year_is_not_known_until_it_has_ended(burned):
    years = pd.Series(np.arange(1970.0, 2030), range(1970, 2030))
    assert Drivers(years, lag=3).align(as_history(burned), 1)[1][-1, 0] == 2019


def test_a_real_driver_is_used_and_the_backtest_sees_it(rain, burned):
    drivers = Drivers(rain, window=1)
    made = chilefire.forecast(burned, 6, "arima(0,0,0)", drivers=drivers)
    assert made.median.tolist() == [pytest.approx(1000 * np.exp(-rain["2020-04"]), rel=0.1)]
    assert "stops there" in str(made.notes[0])
    summary = chilefire.backtest(burned, "arima(0,0,0)", drivers=drivers).summary(None, "arima(0,0,0)")
    assert summary.set_index("model").skill_low["arima(0,0,0)+drivers"] > 0.5


def test_rows_after_the_origin_are_read_only_as_a_scenario(rain, burned):
    def medians(driver, **options):
        return chilefire.forecast(burned, 3, "arima(0,0,0)", drivers=Drivers(driver, window=1, **options)).median

    changed = rain.where(rain.index < "2020-07", 3.0)
    pd.testing.assert_series_equal(medians(changed), medians(rain))
    np.testing.assert_allclose(medians(changed, future=True).iloc[1:], 1000 * np.exp(-3), rtol=0.2)
    tested = chilefire.backtest(burned, "arima(0,0,0)", drivers=Drivers(rain, future=True), origins=4).table
    assert tested[tested.model.str.endswith("drivers")].horizon.max() == 1


def test_what_cannot_be_driven_is_refused(rain, burned):
    with pytest.raises(ChilefireError, match="needs rain up to 2020-04"):
        chilefire.forecast(burned, drivers=Drivers(rain[:"2019-12"]))
    with pytest.raises(ChilefireError, match="regressors for ARIMA"):
        chilefire.forecast(burned, model="holt", drivers=Drivers(rain))
    with pytest.raises(ChilefireError, match="from 1 to 120"):
        Drivers(rain, lag=0)


@pytest.mark.parametrize(
    "text",
    [
        "year,month,oni\n2020,1,0.5\n2020,2,-0.4\n2020,3,0.1\n",
        "Año;Mes;ONI\n2020;enero;0,5\n2020;febrero;-0,4\n2020;marzo;0,1\n",
        "date,oni\n2020-03,0.1\n2020-02,-0.4\n2020-01,0.5\n",
        "date,oni\n01/01/2020,0.5\n01/02/2020,-0.4\n01/03/2020,0.1\n",
        "date,oni\n01/01/2020,0.5\n02/01/2020,-0.4\n03/01/2020,0.1\n",
        "SEAS YR TOTAL ANOM\nDJF 2020 27.1 0.5\nJFM 2020 27.2 -0.4\nFMA 2020 27.3 0.1\n",
        "Year,Jan,Feb,Mar,Apr,May,Jun,Jul,Aug,Sep,Oct,Nov,Dec\n2020,0.5,-0.4,0.1" + ",-99.9" * 9 + "\n",
    ],
)
def test_a_driver_file_reads_the_same_however_it_is_laid_out(tmp_path, text):
    (tmp_path / "oni.csv").write_text(text, encoding="utf-8")
    read = read_drivers(tmp_path / "oni.csv").squeeze(axis="columns").dropna()
    assert read.rename(str).to_dict() == {"2020-01": 0.5, "2020-02": -0.4, "2020-03": 0.1}


def test_published_climate_files(agency_data):
    folder = agency_data / "world" / "climate"
    for name in ("oni.ascii.txt", "ninodata_oni.csv", "oni_tidy.csv"):
        assert read_drivers(folder / name).squeeze()["1950-02"] == -1.34
    with pytest.raises(ChilefireError, match="Chillan precip_mm"):
        read_drivers(folder / "chile_stations_tidy.csv")
    assert read_drivers(folder / "chile_stations_tidy.csv", columns=["chillan precip_mm"]).squeeze()["1961-03"] == 62.4
