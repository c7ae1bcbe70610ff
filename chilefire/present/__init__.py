"""Results as tables, plots and reports. Nothing here computes a statistic."""
