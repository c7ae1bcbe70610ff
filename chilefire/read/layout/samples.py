"""What a column's first cells show."""

from collections.abc import Callable, Sequence

from chilefire.read.layout.blocks import Block
from chilefire.read.numbers import whole_number
from chilefire.read.periods import day_of, month_number, season_label_of


def share_of(cells: Sequence[object], test: Callable[[object], object]) -> float:
    return sum(bool(test(cell)) for cell in cells) / len(cells) if cells else 0.0


def is_a_time(text: str) -> bool:
    return bool(text and (season_label_of(text) or month_number(text) or day_of(text)))


def counts_rows(block: Block, column: int, *, either_way: bool = False) -> bool:
    numbers = [number for cell in block.sample(column, 30) if (number := whole_number(cell)) is not None]
    numbers = numbers[::-1] if either_way and numbers[:1] > numbers[-1:] else numbers
    return len(numbers) > 1 and numbers == list(range(numbers[0], numbers[0] + len(numbers)))
