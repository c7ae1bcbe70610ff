"""Choosing the month in which seasons begin, and setting every table in that calendar."""

from chilefire.core.errors import ChilefireError
from chilefire.core.words import Message
from chilefire.read.facts import NO_MONTH, WHOLE_SEASON
from chilefire.read.figures import season_of
from chilefire.read.knowledge.publishers import Publisher
from chilefire.read.parts.part import Part

_MID_YEAR = 7


def choose_calendar(parts: list[Part], publisher: Publisher | None, asked: int | None) -> tuple[int, Message]:
    """The first month, and why."""
    shown = {part.first_month for part in parts if part.first_month}
    if asked:
        return asked, Message("read.start_by_option")
    if publisher and publisher.season_start and all(month >= publisher.season_start for month in shown):
        return publisher.season_start, Message("read.start_by_publisher", country=publisher.country)
    if shown:
        return min(shown), Message("read.start_by_months")
    for part in parts:
        if part.spans and (part.facts.month != WHOLE_SEASON).any():
            raise ChilefireError("read.which_start", place=part.place)
    if any(part.spans for part in parts):
        return _MID_YEAR, Message("read.start_by_labels")
    return 1, Message("read.start_by_default")


def set_in_calendar(part: Part, start: int) -> None:
    """A yearly total that was printed for another calendar than this one is dropped, and summed again from months."""
    facts = part.facts
    named = (facts.month > WHOLE_SEASON) & (facts.month < NO_MONTH)
    own = 1 if part.by_calendar_year else part.first_month or start
    if part.spans and start == 1 and named.any() and own == 1:
        raise ChilefireError("read.which_start", place=part.place)
    if not part.by_calendar_year and not part.spans and start > 1 and part.first_month:
        part.reading.details.append(Message("read.named_by_end"))
    if own == start or not named.any():
        return
    facts = facts[named]
    years = facts.season - ((facts.month >= own) & (own > 1))
    seasons = season_of(years, facts.month, start)
    if (seasons == facts.season).all():
        return
    if (part.facts.value[part.facts.month == NO_MONTH] > 0).any():
        part.notes.append(Message("read.no_month_dropped", place=part.place))
    part.facts = facts.assign(season=seasons)
    part.mismatches = []
    part.provisional = set(seasons[facts.season.isin(part.provisional)].tolist())
