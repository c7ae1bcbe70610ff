"""Notes reach a director's report, so they are few."""

from chilefire.read.load import load


def sheet(area):
    return [["Year", "Fires", "Hectares"], *([year, 50, 50_273] for year in range(2010, 2020)), [2020, 60, area]]


def test_decimals_that_were_cut_off_are_no_change(read):
    figures = read({"First": sheet(50_273), "Second": sheet(50_273.64)})
    assert (figures.account.changes, figures.notes) == ([], ())


def test_a_small_slip_between_tables_is_only_in_the_account(read):
    figures = read({"First": sheet(50_273), "Second": sheet(50_300)})
    assert ([row.other for row in figures.account.changes], figures.notes) == ([50_300], ())


def test_a_twin_sheet_does_not_repeat_a_change(read):
    figures = read({"First": sheet(50_273), "English": sheet(60_000), "Français": sheet(60_000)})
    assert [row.other for row in figures.account.changes] == [60_000]
    assert [note.key for note in figures.notes] == ["read.tables_differ"]


def test_what_holds_for_both_measures_is_said_once(read):
    rows = "2019,North,1,5\n2019,South,2,5\n2020,North,3,5\n2020,South,,\n2021,North,3,5\n2021,South,4,5\n"
    [note] = read("year,region,fires,hectares\n" + rows).notes
    assert str(note).startswith("Fires and burned area: some regions have no figure for 2020")


def test_the_largest_changes_to_the_bundled_figures_are_named(write):
    rows = "".join(
        f"{season},{fires + 1 + 900 * (season == 2020)}\n" for season, fires in load().series("fires").items()
    )
    notes = [str(note) for note in load(write("season,fires\n" + rows), extend=True).notes]
    assert len(notes) == 5
    assert "2019-20" in notes[0]
