"""An owner's tables, as spreadsheets save them."""

import csv
import io

import pytest

from pbem.board import ComponentError
from pbem.board.owned import as_sheet, read_folder
from pbem.engine import load_ruleset, ruleset_names
from pbem.engine.inspection import describe, inspected

WITH_TABLES = [name for name in ruleset_names() if load_ruleset(name).components.names]


def rows_of(ruleset, table):
    cells = load_ruleset(ruleset).components.cells(table)
    return [list(cells[0]), *(list(row.values()) for row in cells)]


def save(folder, table, rows, delimiter=",", encoding="utf-8"):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    (folder / f"{table}.csv").write_bytes(text.getvalue().encode(encoding))


def changed(ruleset, table, first, heading, value):
    rows = rows_of(ruleset, table)
    next(row for row in rows if row[0] == first)[rows[0].index(heading)] = value
    return rows


def fault(ruleset, folder, playing=False):
    with pytest.raises(ComponentError) as raised:
        inspected(load_ruleset(ruleset), folder, playing=playing)
    return str(raised.value)


@pytest.mark.parametrize("name", WITH_TABLES)
def test_an_export_reads_back_as_the_same_components(name, tmp_path):
    ours = load_ruleset(name).components
    for table in ours.names:
        (tmp_path / f"{table}.csv").write_bytes(as_sheet(ours.cells(table)))
    owned = read_folder(ours, tmp_path)
    assert (owned.components.digest, owned.warnings) == (ours.digest, [])


@pytest.mark.parametrize("name", WITH_TABLES)
def test_a_spreadsheets_habits_change_nothing(name, tmp_path):
    def saved(cell):
        return (
            str(int(cell))
            if cell.isdigit() and len(cell) == 4
            else f"{cell},0"
            if cell.isdigit()
            else cell.upper()
        )

    ours = load_ruleset(name).components
    for table in ours.names:
        headings, *rows = rows_of(name, table)
        body = [[saved(cell) for cell in row] for row in rows]
        save(
            tmp_path,
            table.upper(),
            [["My box"], [], [one.title() for one in headings], [], *body, []],
            ";",
            "utf-16",
        )
    assert read_folder(ours, tmp_path).components.owners == {}


def test_odds_that_became_times_and_dates_in_another_order_read_the_same(tmp_path):
    crt, turns = rows_of("inchon", "crt"), rows_of("inchon", "turns")
    crt[0] = [f"0{one[0]}:0{one[2]}:00" if ":" in one else one for one in crt[0]]
    for row in turns[1:]:
        row[1] = f"{int(row[1][8:])}.{int(row[1][5:7])}.50"
    save(tmp_path, "crt", crt)
    save(tmp_path, "turns", turns)
    assert read_folder(load_ruleset("inchon").components, tmp_path).components.owners == {}


@pytest.mark.parametrize(
    "made", ["5-Jan", "Jan-05", "01/05/2027", "2027-01-05", "05.01.2027", "01/05", "46392", "05. Mai"]
)
def test_an_id_that_became_a_date_is_named(tmp_path, made):
    rows = changed("inchon", "units", "1/5", "id", made)
    save(tmp_path, "units", [["Inchon"], *rows])
    number = 2 + [row[0] for row in rows].index(made)
    assert f'units.csv, row {number}: the id "{made}" looks like a date' in fault("inchon", tmp_path)


@pytest.mark.parametrize(
    ("table", "first", "heading", "value", "cause"),
    [
        ("units", "1/1", "cf", "four", 'units.csv, row 3: the cf "four" is not a whole number'),
        ("units", "1/1", "side", "", "units.csv, row 3: the side is empty"),
        ("units", "2/1", "id", "1/1", 'units.csv, row 4: the id "1/1" is in row 3 too'),
        (
            "hexes",
            "1000",
            "terrain",
            "hil",
            'hexes.csv, row 3: the terrain "hil" is not in terrain.csv. Did you mean "hill"?',
        ),
        ("setup", "nkpa", "hex", "9999", 'setup.csv, row 3: the hex "9999" is not in hexes.csv'),
        ("edges", "1001", "to", "2210", "edges.csv, row 3: 1001 and 2210 are not neighbours"),
        ("crt", "-3", "1:4", "none", 'crt.csv, row 3: "NONE" under 1:4 is not of a kind that the chart has'),
    ],
)
def test_a_fault_is_named_by_file_row_and_cause(tmp_path, table, first, heading, value, cause):
    save(tmp_path, table, [["A title row"], *changed("inchon", table, first, heading, value)])
    assert cause in fault("inchon", tmp_path)


def test_a_missing_row_or_column_and_a_strange_file_are_named(tmp_path):
    save(tmp_path, "turns", [row for row in rows_of("inchon", "turns") if row[0] != "1"])
    assert "turns.csv lacks the row that begins 1, 1950-09-15" in fault("inchon", tmp_path)
    save(tmp_path, "turns", [row[:2] for row in rows_of("inchon", "turns")])
    assert "turns.csv: no column is headed `seoul_vp`" in fault("inchon", tmp_path)
    (tmp_path / "turns.csv").rename(tmp_path / "turn.csv")
    assert "turn.csv is no table of this game" in fault("inchon", tmp_path)


def test_a_chart_may_have_other_columns_and_a_new_word_is_warned_of(tmp_path):
    save(tmp_path, "crt", [[*row, "8:1" if row[0] == "roll" else "0/e"] for row in rows_of("inchon", "crt")])
    save(tmp_path, "units", changed("inchon", "units", "1/1", "type", "marines"))
    owned = read_folder(load_ruleset("inchon").components, tmp_path)
    assert owned.components.cells("crt")[0]["8:1"] == "0/E"
    assert len(owned.warnings) == 1 and 'Did you mean "marine"?' in owned.warnings[0]
    assert "the host's own for crt, units" in describe(owned.components) and "17 the owner's" in describe(
        owned.components
    )


def test_a_lost_row_that_the_rulebook_names_is_warned_of(tmp_path):
    save(tmp_path, "costs", changed("red-dragon-falling", "costs", "move", "event", "march"))
    (warning,) = read_folder(load_ruleset("red-dragon-falling").components, tmp_path).warnings
    assert "costs.csv no longer has move" in warning


@pytest.mark.parametrize("typed", ["7E+00", "7,00E+00", "７", "7\x00"])
def test_other_ways_to_write_a_number(tmp_path, typed):
    save(tmp_path, "units", changed("inchon", "units", "1/1", "cf", typed))
    assert read_folder(load_ruleset("inchon").components, tmp_path).components.cells("units")[0]["cf"] == "7"


def test_a_number_that_has_lost_digits_is_refused(tmp_path):
    save(tmp_path, "hexes", changed("inchon", "hexes", "1000", "hex", "1.02E+03"))
    assert "is not a hex number" in fault("inchon", tmp_path)


@pytest.mark.parametrize("typed", ["Full.", "ｆｕｌｌ"])
def test_other_ways_to_write_a_keyword(tmp_path, typed):
    save(tmp_path, "units", changed("inchon", "units", "1/1", "start", typed))
    assert read_folder(load_ruleset("inchon").components, tmp_path).components.owners == {}
