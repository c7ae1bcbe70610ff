"""The default model: a drifting level, averaged over how fast it drifts and over the scale on which it does."""

from chilefire.models.auto.model import Auto

__all__ = ["Auto"]
