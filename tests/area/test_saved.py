import base64
import json
import pickle
import zlib
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from chilefire import ChilefireError, area
from chilefire.area.models import MODELS
from chilefire.area.saved import RULES

FORMAT_1 = Path(__file__).parent / "format-1"  # written by format 1, from made-up fires: never write these again
FIXTURES = sorted(FORMAT_1.glob("*.model"))
SMALL = {"generations": 5, "population_size": 6, "trees": 2, "epochs": 5, "pool_size": 6, "initial_depth": 2}


def small(name, fires):
    settings = {key: value for key, value in SMALL.items() if key in MODELS[name].build().get_params()}
    return area.fit(fires, name, settings=settings)


@pytest.mark.parametrize("name", MODELS)
def test_every_model_opens_whole_and_predicts_the_same(name, make_fires, tmp_path):
    model, new = small(name, make_fires(40)), make_fires(20, seed=1)
    area.save(model, tmp_path / "m")
    opened = area.load(tmp_path / "m")
    pd.testing.assert_frame_equal(opened.predict(new).to_frame(), model.predict(new).to_frame(), rtol=1e-12)
    assert repr(opened) == repr(model)
    area.save(small(name, make_fires(40)), tmp_path / "again")
    assert (tmp_path / "again").read_bytes() == (tmp_path / "m").read_bytes()


@pytest.mark.parametrize("name", MODELS)
def test_a_model_of_fires_that_never_vary_is_saved(name, fires, tmp_path):
    area.save(small(name, fires.head(12).assign(area=0.0, temp=5.0)), tmp_path / "m")
    assert area.load(tmp_path / "m").predict(fires).sizes.tolist() == [0] * len(fires)


def test_format_1_has_a_fixture_for_every_kind_of_rule():
    assert {json.loads(path.read_text())["model"]["rule"]["kind"] for path in FIXTURES} == set(RULES)


@pytest.mark.parametrize("path", FIXTURES, ids=lambda path: path.stem)
def test_format_1_still_opens_with_the_same_predictions(path):
    expected = pd.read_csv(FORMAT_1 / "expected.csv").query("model == @path.stem").dropna(axis=1)
    got = area.load(path).predict(FORMAT_1 / "new_fires.csv").to_frame().dropna(axis=1)
    pd.testing.assert_frame_equal(got, expected.reset_index(drop=True), rtol=1e-9, check_dtype=False)


class Trap:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


def test_a_pickle_is_refused_and_not_run(tmp_path):
    (tmp_path / "m").write_bytes(pickle.dumps(Trap(tmp_path / "ran")))
    with pytest.raises(ChilefireError, match="not a model saved by"):
        area.load(tmp_path / "m")
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda text: "", "not a model"),
        (lambda text: "[" * 100_000, "not a model"),
        (lambda text: text[: len(text) // 2], "damaged, at JSON"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "format 2, .* Upgrade"),
        (lambda text: text.replace('"version": 1', '"version": "1"'), "damaged, at version"),
        (lambda text: text.replace('"ancestry"', '"os.system"'), "damaged, at model.rule.kind"),
        (lambda text: text.replace('"step": 0.1', '"step": NaN'), "damaged, at model.rule.step"),
        (lambda text: text.replace('"data": "eF', '"data": "eG', 1), "damaged, at model.rule.founders"),
    ],
)
def test_a_damaged_or_newer_file_gets_a_clear_error(change, message, tmp_path):
    (tmp_path / "m").write_text(change((FORMAT_1 / "gsgp.model").read_text()))
    with pytest.raises(ChilefireError, match=message):
        area.load(tmp_path / "m")


def slots(node):
    for key, value in node.items() if isinstance(node, dict) else enumerate(node):
        yield node, key
        if isinstance(value, dict | list):
            yield from slots(value)


def with_one_number(data, number):
    values = np.frombuffer(zlib.decompress(base64.b64decode(data)), "<i8").copy()
    values[len(values) // 2 :][:1] = number
    return base64.b64encode(zlib.compress(values.tobytes())).decode()


@pytest.mark.parametrize("path", FIXTURES, ids=lambda path: path.stem)
def test_any_field_tampered_with_is_refused_or_harmless(path, tmp_path):
    """An index far out of range that got through would crash this process, since compiled code checks no bounds."""
    document, refused = json.loads(path.read_text()), 0
    new = pd.read_csv(FORMAT_1 / "new_fires.csv")
    model = document["model"]
    for node, key in [*slots(model["rule"]), *slots(model["usual"]), *((model, key) for key in model)]:
        original = node[key]
        numbers = (2**40, -(2**40), 0)
        for wrong in [with_one_number(original, n) for n in numbers] if key == "data" else [None, [], *numbers]:
            node[key] = wrong
            (tmp_path / "m").write_text(json.dumps(document))
            try:
                sizes = area.load(tmp_path / "m").predict(new).sizes
            except ChilefireError:
                refused += 1
            else:
                assert np.isfinite(sizes).all(), key
        node[key] = original
    assert refused > 50


def test_a_failed_save_leaves_the_earlier_model(fires, tmp_path, monkeypatch):
    area.save(small("linear", fires), tmp_path / "m")

    def full_disk(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(ChilefireError, match="No space left"):
        area.save(small("constant", fires), tmp_path / "m")
    assert area.load(tmp_path / "m").name == "linear"
    assert [path.name for path in tmp_path.iterdir()] == ["m"]
