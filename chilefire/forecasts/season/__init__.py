"""The season under way: where it stands, and where it will end."""

from chilefire.forecasts.season.final import Outlook, outlook
from chilefire.forecasts.season.status import SeasonStatus, season_status

__all__ = ["Outlook", "SeasonStatus", "outlook", "season_status"]
