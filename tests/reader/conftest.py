import io

import pytest
import xlsxwriter

from metrics_lib.reader import open_table, read_predictions


@pytest.fixture
def read():
    """Read text or bytes as an upload."""

    def read(content, *, sheet=None, encoding=None, **options):
        content = content.encode() if isinstance(content, str) else content
        table = open_table("upload", content=content, sheet=sheet, encoding=encoding)
        return read_predictions(table, **options)

    return read


@pytest.fixture
def refusal(read):
    """The message with which text or bytes are refused."""

    def refusal(content, **options):
        with pytest.raises(ValueError) as caught:
            read(content, **options)
        return str(caught.value)

    return refusal


@pytest.fixture
def workbook():
    """The bytes of a workbook, given the rows of each sheet."""

    def workbook(**sheets):
        file = io.BytesIO()
        with xlsxwriter.Workbook(file, {"default_date_format": "yyyy-mm-dd"}) as book:
            for name, rows in sheets.items():
                sheet = book.add_worksheet(name)
                for i, row in enumerate(rows):
                    sheet.write_row(i, 0, row)
        return file.getvalue()

    return workbook
