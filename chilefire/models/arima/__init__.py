"""ARIMA and seasonal ARIMA by exact likelihood."""
