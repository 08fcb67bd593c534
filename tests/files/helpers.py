"""Files as spreadsheet programs save them."""

import io
import zipfile
from xml.sax.saxutils import escape

import xlsxwriter

from league.files.problems import BadFile
from league.files.rows import read_pages
from league.files.sheets import read_sheet
from league.rules.options import options_for

ODS_TYPE = "application/vnd.oasis.opendocument.spreadsheet"
ODS_SPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
)


def xlsx(*, hidden=(), hidden_rows=(), **pages):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True, "default_date_format": "dd.mm.yyyy"}) as workbook:
        for name, rows in pages.items():
            worksheet = workbook.add_worksheet(name)
            for number, row in enumerate(rows):
                worksheet.write_row(number, 0, row)
            for number in hidden_rows:
                worksheet.set_row(number - 1, options={"hidden": True})
            if name in hidden:
                worksheet.hide()
    return data.getvalue()


def zipped(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def ods(rows, *, tail=""):
    """As LibreOffice does, it pads the table with a million empty rows."""

    def cell(value):
        if isinstance(value, str):
            return f'<table:table-cell office:value-type="string"><text:p>{escape(value)}</text:p></table:table-cell>'  # noqa: E501
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'

    table = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    padding = (
        '<table:table-row table:number-rows-repeated="1048000">'
        '<table:table-cell table:number-columns-repeated="1024"/></table:table-row>'
    )
    content = (
        f"<office:document-content {ODS_SPACES}><office:body><office:spreadsheet>"
        f'<table:table table:name="Tabelle1">{table}{tail or padding}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    return zipped({"mimetype": ODS_TYPE, "META-INF/manifest.xml": "<manifest/>", "content.xml": content})


def sheet_of(data, preset="bezirkswertung", **options):
    data = data.encode() if isinstance(data, str) else data
    return read_sheet(read_pages(data)[0], options_for(preset, options))


def problems_of(read, *arguments, **options):
    try:
        read(*arguments, **options)
    except BadFile as error:
        return error.problems
    return []
