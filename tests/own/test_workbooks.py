"""A workbook reads as its maker sees it, in each format."""

import zipfile

import openpyxl
import pytest
import xlwt

import steelyard as sy
from steelyard.api.kinds import GAMES

UNITS = ["Name", "Warriors", "Line", "Attack", "Defence", "Damage", "Armour", "Hit points", "Speed"]
GUARD = ["Guard", 10, 10, 20, 25, 50, 30, 200, 5]
LEVY = ["Levy", 20, 10, 10, 5, 30, 0, 100, None]
ARMOUR, SPEED = UNITS.index("Armour"), UNITS.index("Speed")


def xlsx(path, sheets, percent=(), errors=(), formulas=(), merged=()):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "Old" else "visible"
        for row in rows:
            sheet.append(row)
    sheet = book["Troops"]
    for row, column in percent:
        sheet.cell(row + 1, column + 1).number_format = "0%"
    for spots, value in ((errors, "#REF!"), (formulas, "=2+3")):
        for row, column in spots:
            sheet.cell(row + 1, column + 1, value)
    for top, left, bottom, right in merged:
        sheet.merge_cells(None, top + 1, left + 1, bottom + 1, right + 1)
    book.save(path)


def xls(path, sheets, percent=(), errors=(), merged=()):
    book, share = xlwt.Workbook(), xlwt.easyxf(num_format_str="0%")
    for name, rows in sheets.items():
        sheet = book.add_sheet(name, cell_overwrite_ok=True)
        sheet.visibility = int(name == "Old")
        for r, row in enumerate(rows):
            for c, value in enumerate(row):
                sheet.write(r, c, value, *[share] * ((r, c) in percent))
    sheet = book.get_sheet("Troops")
    for row, column in errors:
        sheet.row(row).set_cell_error(column, "#REF!")
    for top, left, bottom, right in merged:
        sheet.merged_ranges.append((top, bottom, left, right))
    book.save(path)


def ods(path, sheets, percent=(), errors=(), formulas=(), merged=()):
    def cell(spot, value):
        spans = "".join(
            f' table:number-rows-spanned="{bottom - top + 1}" table:number-columns-spanned="{right - left + 1}"'
            for top, left, bottom, right in merged
            if (top, left) == spot
        )
        sort = "percentage" if spot in percent else "float"
        about = f'office:value-type="{sort}" office:value="{value}"'
        if spot in errors:
            about, value = (
                'office:value-type="string" office:string-value="" calcext:value-type="error"',
                "#REF!",
            )
        elif spot in formulas or value is None:
            return "<table:table-cell" + ' table:formula="of:=2+3"' * (spot in formulas) + "/>"
        elif isinstance(value, str):
            about = 'office:value-type="string"'
        return f"<table:table-cell {about}{spans}><text:p>{value}</text:p></table:table-cell>"

    tables = "".join(
        f'<table:table table:name="{name}" table:style-name="{name}">'
        + "".join(
            f"<table:table-row>{''.join(cell((r, c), value) for c, value in enumerate(row))}</table:table-row>"
            for r, row in enumerate(rows)
        )
        + "</table:table>"
        for name, rows in sheets.items()
    )
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text", "style")
    )
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces} "
            'xmlns:calcext="urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0">'
            '<office:automatic-styles><style:style style:name="Old" style:family="table">'
            '<style:table-properties table:display="false"/></style:style></office:automatic-styles>'
            f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body></office:document-content>",
        )


@pytest.fixture(params=[xlsx, ods, xls], ids=lambda write: write.__name__)
def read(request, tmp_path):
    def rules(*rows, old=(), **marks):
        if request.param is xls and "formulas" in marks:
            pytest.skip("an xls formula always has a stored value")
        path = tmp_path / f"troops.{request.param.__name__}"
        request.param(path, {"Troops": [UNITS, *rows]} | ({"Old": old} if old else {}), **marks)
        return GAMES["mass"].rules(profiles=[path])

    return rules


def test_a_percentage_is_what_the_sheet_shows(read):
    rules = read([*GUARD[:ARMOUR], 0.6, *GUARD[ARMOUR + 1 :]], percent=[(1, ARMOUR)])
    assert (rules.profile("Guard").armour, rules.warnings) == (60, [])


def test_a_bare_fraction_of_armour_is_questioned(read):
    assert "For 60%, write that" in read([*GUARD[:ARMOUR], 0.6, *GUARD[ARMOUR + 1 :]]).warnings[0]


@pytest.mark.parametrize(("mark", "cause"), [("errors", "the error #REF!"), ("formulas", "no stored value")])
def test_a_cell_with_no_value_is_refused_by_its_place(read, mark, cause):
    with pytest.raises(sy.InputError, match=f'sheet "Troops", row 3: speed: .*{cause}'):
        read(GUARD, LEVY, **{mark: [(2, SPEED)]})


def test_a_merged_cell_holds_for_every_row_that_it_covers(read):
    assert read(GUARD, LEVY, merged=[(1, SPEED, 2, SPEED)]).profile("Levy").speed == 5


def test_a_title_across_the_sheet_and_a_tall_row_are_not_more_troops(read):
    tall = [(2, column, 3, column) for column in range(len(UNITS))]
    rules = read(["Hill folk"], GUARD, [None], LEVY, merged=[(1, 0, 1, SPEED), *tall])
    assert (rules.profile("Guard").speed, rules.profile("Levy").speed) == (5, 0)
    assert '"Hill folk" has no statistics' in rules.warnings[0]


def test_a_hidden_sheet_is_passed_over_with_a_note(read):
    rules = read(GUARD, old=[UNITS, [*GUARD[:SPEED], 99]])
    assert rules.profile("Guard").speed == 5
    assert 'sheet "Old" is hidden' in rules.warnings[0]
