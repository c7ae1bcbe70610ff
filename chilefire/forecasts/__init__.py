"""Forecasts in the unit of the data: seasons, months, regions and their odds."""
