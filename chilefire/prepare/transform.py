"""Transforms that steady a series' variance. Each is defined at zero, whatever the unit."""

from dataclasses import dataclass

import numpy as np

from chilefire.core.arrays import Floats
from chilefire.core.errors import ChilefireError
from chilefire.core.words import Message

TRANSFORMS = ("log", "none", "box-cox")
_POWERS = np.linspace(0, 1, 101)
# Keeps an exploding bound, and sums of many such, finite.
_CEILING = 1e100


@dataclass(frozen=True)
class Transform:
    """z = ln(y + shift) at power 0, and otherwise ((y + shift) / scale) ** power.

    That is Box and Cox's (1964) family without its "- 1", so that a change of unit only shifts or scales z.

    >>> Transform(power=0.5).forward(np.array([9.0]))
    array([3.])
    """

    power: float = 1.0
    shift: float = 0.0
    scale: float = 1.0

    def forward(self, y: Floats) -> Floats:
        scaled = (y + self.shift) / self.scale
        return np.log(scaled) if self.power == 0 else scaled**self.power

    def inverse(self, z: Floats) -> Floats:
        """Back in the unit of y: never below zero, and always finite."""
        with np.errstate(over="ignore"):
            scaled = np.exp(z) if self.power == 0 else np.maximum(z, 0) ** (1 / self.power)
            return np.clip(scaled * self.scale - self.shift, 0, _CEILING)

    @property
    def name(self) -> Message:
        kind = "none" if self.power == 1 else "log" if self.power == 0 else "box_cox"
        suffix = "_shifted" if self.shift and kind != "none" else ""
        return Message(f"prepare.transform_{kind}{suffix}", power=self.power, shift=self.shift)


def choose_transform(values: Floats, kind: str = "log") -> Transform:
    """The transform of this kind for these values. If any is zero, half the least positive one is added to all."""
    kind = str(kind).lower().replace("boxcox", "box-cox")  # so None is "none"
    if kind not in TRANSFORMS:
        raise ChilefireError("core.bad_choice", what="transform", given=kind, choices=TRANSFORMS)
    if kind == "none":
        return Transform()
    known = values[~np.isnan(values)]
    shift = shift_off_zero(known)
    return Transform(power=0.0 if kind == "log" else _likeliest_power(known + shift), shift=shift)


def shift_off_zero(known: Floats) -> float:
    positive = known[known > 0]
    if len(positive) == len(known):
        return 0.0
    return float(positive.min()) / 2 if len(positive) else 1.0


def _likeliest_power(positive: Floats) -> float:
    """Box-Cox's profile likelihood, over powers from 0 to 1: a negative one has no finite forecast mean."""
    logs = np.log(positive)
    logs -= logs.mean()  # at a geometric mean of 1 the Jacobian is 1, so the least variance is the likeliest
    variances = [np.var(np.expm1(power * logs) / power if power else logs) for power in _POWERS]
    return round(float(_POWERS[np.argmin(variances)]), 2)
