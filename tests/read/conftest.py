import textwrap

import pandas as pd
import pytest
import xlsxwriter

from chilefire.read.load import load


@pytest.fixture
def write(tmp_path):
    """Save text, or a workbook from rows by sheet name, and give its path."""

    def save(content, name=None, encoding="utf-8"):
        path = tmp_path / (name or ("table.csv" if isinstance(content, str | bytes) else "book.xlsx"))
        if isinstance(content, dict):
            with xlsxwriter.Workbook(path, {"default_date_format": "yyyy-mm-dd"}) as workbook:
                for title, rows in content.items():
                    sheet = workbook.add_worksheet(title)
                    for at, row in enumerate(rows):
                        sheet.write_row(at, 0, row)
        else:
            text = content if isinstance(content, bytes) else textwrap.dedent(content).lstrip("\n").encode(encoding)
            path.write_bytes(text)
        return path

    return save


@pytest.fixture(scope="session")
def values():
    """Every figure by region, measure, season and month, with month 0 for a season's total."""

    def by_key(figures):
        rows = figures.to_frame().itertuples(index=False)
        return {(*row[:3], 0 if pd.isna(row.month) else row.month): row.value for row in rows}

    return by_key


@pytest.fixture
def read(write):
    return lambda content, name=None, **options: load(write(content, name), **options)
