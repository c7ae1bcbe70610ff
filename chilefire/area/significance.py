"""Tests of whether two models' errors differ."""

import numpy as np
from scipy import stats

from chilefire.core.arrays import Floats

ALPHA = 0.05


def normality_p(errors: Floats) -> float:
    """The Kolmogorov-Smirnov test of normality, in Lilliefors's form since the mean and variance are estimated.

    Its table runs from 0.001 to 0.99, and the p-value stops at those.
    """
    if len(errors) < 4 or np.ptp(errors) == 0:
        return np.nan
    from statsmodels.stats.diagnostic import lilliefors

    return float(lilliefors(errors / np.abs(errors).max())[1])


def rank_sum_p(errors: Floats, others: Floats) -> float:
    """Wilcoxon's two-sided rank-sum test, which is the paper's. It ignores that the runs share their splits."""
    if len(errors) < 2 or np.ptp([errors, others]) == 0:
        return np.nan
    return float(stats.mannwhitneyu(errors, others).pvalue)


def resampled_p(differences: Floats, test_to_train: float) -> float:
    """The two-sided corrected resampled t-test of a mean difference over J splits (Nadeau and Bengio, 2003).

    t = mean / sqrt((1/J + n_test/n_train) variance). Splits of one table overlap, and without the second term any
    difference at all would become significant, given enough of them.
    """
    if len(differences) < 2 or np.ptp(differences) == 0:
        return np.nan
    scaled = differences / np.abs(differences).max()
    t = scaled.mean() / np.sqrt((1 / len(scaled) + test_to_train) * scaled.var(ddof=1))
    return float(2 * stats.t.sf(abs(t), len(scaled) - 1))


def bonferroni(p: float, comparisons: int) -> float:
    return float(np.minimum(p * comparisons, 1))
