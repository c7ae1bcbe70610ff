"""CONAF's figures, as shipped in `chilefire/data`."""

from importlib.resources import files

import pandas as pd

from chilefire.read.figures import COLUMNS, Figures

REGIONS = {
    "XV": "Arica y Parinacota", "I": "Tarapacá", "II": "Antofagasta", "III": "Atacama", "IV": "Coquimbo",
    "V": "Valparaíso", "RM": "Metropolitana", "VI": "O'Higgins", "VII": "Maule", "XVI": "Ñuble", "VIII": "Biobío",
    "IX": "La Araucanía", "XIV": "Los Ríos", "X": "Los Lagos", "XI": "Aysén", "XII": "Magallanes",
}  # fmt: skip


def bundled() -> Figures:
    folder = files("chilefire") / "data"
    wide = pd.concat([pd.read_csv(str(folder / name)) for name in ("conaf_seasons.csv", "conaf_months.csv")])
    table = wide.melt(["region", "season", "month"], var_name="measure").dropna(subset="value")
    return Figures(
        table.astype({"month": "Int64"})[COLUMNS].reset_index(drop=True),
        season_start=7,
        regions=REGIONS,
        split_from={"XVI": ("VIII", 2019), "XIV": ("X", 1985)},
        provisional=frozenset({2025, 2026}),
        source="CONAF (Corporación Nacional Forestal)",
    )
