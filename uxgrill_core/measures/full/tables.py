"""table-structure: a table of data whose cells a screen reader cannot relate to their headers."""

from collections.abc import Iterator

from attrs import frozen

from uxgrill_core.measures.check import Check, Defect, defect_of, make_judgement, passive_reading
from uxgrill_core.schema import Element, Severity
from uxgrill_core.schema.readings import PassiveReading

# A smaller grid with no sign of being data is as likely a layout.
MIN_ROWS, MIN_COLUMNS = 3, 3


@frozen
class TableStructure:
    """The rows, columns and headers of one table, and the signs of whether it holds data."""

    element: Element
    rows: int
    widths: tuple[int, ...]  # how many columns each row of several cells fills
    headers: int
    data_cells: int
    hidden_headers: bool = False  # a row of headers is there, but not displayed
    says_data: bool = False  # it has a caption, a head or such a role
    bold_first_row: bool = False
    holds_layout: bool = False  # a cell holds headings or lists
    has_body: bool = True
    inside: int | None = None  # the index of the table around it
    is_native: bool = True  # a `table` element, and not another with such a role
    unassigned_headers: int = 0  # no cell belongs to them
    bypassed_headers: int = 0  # those of them whose own cells name other headers


def _without_headers(table: TableStructure) -> Defect | None:
    """Reports a table that has no header cells, if it seems to hold data and not a layout."""
    columns = max(table.widths, default=1)
    if table.rows < 2 or columns < 2:
        return None
    is_data = table.says_data or (table.bold_first_row and not table.holds_layout)
    may_be_data = table.rows >= MIN_ROWS and columns >= MIN_COLUMNS and not table.holds_layout
    if not is_data and not may_be_data:
        return None
    reason = "" if is_data else "it may be a layout, or a list whose cells need no headers"
    if table.hidden_headers:
        reason = "its headers are hidden at this size, and each cell may repeat its own"
    return defect_of(table.element, "this table of data has no header cells", reason)


def _defects(tables: tuple[TableStructure, ...]) -> Iterator[Defect]:
    """Reports tables of data that are nested, lack headers or data, or have unused headers or uneven rows."""
    for table in tables:
        if table.data_cells and table.unassigned_headers:
            reason = "" if table.bypassed_headers else "its short rows may be notices, and not data"
            yield defect_of(table.element, "a header of this table has no cells assigned to it", reason)
        if not table.is_native:
            continue
        if table.inside is not None and tables[table.inside].headers and table.widths:
            reason = "" if table.headers else "the inner table may only lay out one cell"
            yield defect_of(table.element, "this table is nested in another table of data", reason)
        if not table.headers:
            yield from filter(None, [_without_headers(table)])
        elif not table.data_cells:
            # One row over an empty body is a list that has no entries yet.
            if table.rows > 1 or not table.has_body:
                is_split = any(not other.headers and other.widths[:1] == table.widths[:1] for other in tables)
                reason = "its data may be in a second table that scrolls under it" if is_split else ""
                yield defect_of(table.element, "this table has header cells and no data cells", reason)
        elif len(set(table.widths)) > 1:
            only_ends_short = len(set(table.widths[:-1])) == 1 and table.widths[-1] < table.widths[0]
            yield defect_of(
                table.element,
                f"the rows of this table fill from {min(table.widths)} to {max(table.widths)} columns",
                "only its last row ends early" if only_ends_short and len(table.widths) > 2 else "",
            )


CHECK = Check(
    id="table-structure",
    source=passive_reading("tables", PassiveReading[TableStructure]),
    judge=lambda reading: make_judgement(_defects(reading.items), reading.reach),
    measures="A table of data with no headers, unused headers or uneven rows, or inside another",
    fix='Mark headers with <th>, give each row the same columns, and give a layout role="presentation".',
    misses="Headers that are the wrong ones, and most faults of tables that are made of other elements.",
    wcag="1.3.1",
    act=("d0f69e",),
    thresholds={"fewest_rows": MIN_ROWS, "fewest_columns": MIN_COLUMNS},
    revision=2,
    severity=Severity.MEDIUM,
)
