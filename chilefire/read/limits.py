"""How much the reader takes. Every limit is far above any agency's file."""

MOST_BYTES = 1_000_000_000  # of a file, and of a workbook once unpacked
MOST_ROWS = 20_000_000
MOST_COLUMNS = 100_000
MOST_CELLS = 50_000_000  # in a sheet of a workbook, and in the figures that come out
LARGEST_VALUE = 1e15
