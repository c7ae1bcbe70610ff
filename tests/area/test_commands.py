import io
import re

import pandas as pd
import pytest

from chilefire import area
from chilefire.area.models import MODELS


@pytest.fixture
def saved(cli, fires_file, tmp_path):
    result = cli("area", "fit", fires_file, "-o", tmp_path / "fires.model", "--setting", "trees=10")
    assert "In-sample MAE" in result.stdout
    return tmp_path / "fires.model"


def table(result):
    assert result.exit_code == 0, result.stderr
    return pd.read_csv(io.StringIO(result.stdout))


def test_a_file_is_predicted_as_in_python(cli, saved, fires, fires_file):
    frame = table(cli("area", "predict", saved, fires_file, "--exceed", 2.5, "--keep", "area", "--format", "csv"))
    assert list(frame) == ["row", "model", "predicted", "lower", "upper", "chance_over_2.5", "area"]
    expected = area.fit(fires, settings={"trees": 10}).predict(fires, exceed=[2.5], keep=["area"]).to_frame()
    pd.testing.assert_frame_equal(frame, expected, check_dtype=False)


def test_one_fire_by_options_equals_the_same_fire_on_standard_input(cli, saved):
    options = ["--temp", 31.5, "--rh", 20, "--wind", 6, "--rain", 0, "--month", "febrero", "--set", "fuel=pine"]
    row = "month,fuel,temp,RH,wind,rain\n2,pine,31.5,20,6,0\n"
    by_options = table(cli("area", "predict", saved, *options, "--format", "csv"))
    assert by_options.equals(table(cli("area", "predict", saved, "-", "--format", "csv", input=row)))


def test_gp_prints_its_formula(cli, fires_file, tmp_path):
    result = cli("area", "fit", fires_file, "--model", "GP", "--setting", "parsimony=0.2", "-o", tmp_path / "m.json")
    assert area.load(tmp_path / "m.json").formula in " ".join(result.stdout.split())


def test_compare_gives_the_same_figures_with_any_number_of_jobs(cli, fires_file):
    command = ["area", "compare", fires_file, "--model", "linear,gsgp", "--setting", "generations=9", "--runs", 4]
    one, two = (table(cli(*command, "--jobs", jobs, "--format", "csv")) for jobs in (1, 2))
    assert one.equals(two)
    assert one["model"].tolist() == ["constant", "linear", "gsgp"]


@pytest.mark.parametrize(
    ("lang", "held_out", "fire"), [("en", "Held out", "Fire"), ("es", "Fuera de muestra", "Incendio")]
)
def test_every_result_is_shown_and_drawn_in_both_languages(cli, saved, fires_file, tmp_path, lang, held_out, fire):
    quick = ["--runs", 4, "--jobs", 1, "--model", "auto,gp", "--setting", "generations=5", "--setting", "trees=5"]
    for command, shown, drawn in [
        (["compare", fires_file, *quick], held_out, held_out),
        (["predict", saved, "--temp", 30], "90%", fire),
        (["fit", fires_file, "--model", "linear", "-o", tmp_path / "m"], "temp", "area"),
    ]:
        result = cli("area", *command, "--lang", lang, "--plot", tmp_path / "plot.svg")
        assert shown in result.stdout
        assert drawn in (tmp_path / "plot.svg").read_text()


def test_help_lists_every_model(cli):
    listed = re.search(r"one of:(.*?)\.", cli("area", "fit", "--help").stdout, re.DOTALL)[1]
    assert sorted("".join(listed.split()).split(",")) == sorted(MODELS)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("fit FIRES", "Say where to save"),
        ("fit FIRES -o FIRES", "is an input"),
        ("fit FIRES -o NEW --model magic", "Choose from: auto, constant"),
        ("fit FIRES -o NEW --setting generations=5", "not a setting of analogues. Settings: trees"),
        ("fit FIRES -o NEW --setting trees=many", "trees is many. Give a whole number"),
        ("fit FIRES -o NEW --setting trees", "NAME=VALUE"),
        ("predict MODEL", "at least one of the model's inputs"),
        ("predict MODEL FIRES --temp 3", "not both"),
        ("predict MODEL FIRES -o MODEL", "is an input"),
        ("predict FIRES MODEL", "Give the model first"),
        ("predict NEW --temp 3", "Cannot open the model"),
        ("predict MODEL --set tmep=3", "“tmep”"),
        ("predict MODEL --temp 3 --set TEMP=4", "temp is given twice"),
        ("predict MODEL --set temp=warm", "temp: “warm” is not a number"),
        ("predict MODEL --temp 3 --level 100", "from 1 to 99.9"),
        ("predict MODEL --temp 3 --exceed 1e20", "--exceed"),
        ("compare FIRES --runs 0", "--runs is 0"),
        ("compare FIRES --protocol both", "Choose from: splits, folds"),
        ("compare FIRES --jobs 0", "number of jobs"),
    ],
)
def test_a_mistake_exits_2_with_a_message_and_changes_nothing(cli, saved, fires_file, tmp_path, arguments, message):
    paths = {"FIRES": fires_file, "MODEL": saved, "NEW": tmp_path / "new"}
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    result = cli("area", *(paths.get(word, word) for word in arguments.split()))
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
