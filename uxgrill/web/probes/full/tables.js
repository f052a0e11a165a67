// The shape of each table that does not call itself a layout.

const TABLES = "table:not([role=none i],[role=presentation i])";
const LAYOUT_CONTENT = "h1,h2,h3,h4,h5,h6,ul,ol,dl,form,nav,table,pre,textarea,iframe,p + p";

/**
 * How many columns each row fills, with the cells that reach down into it.
 * @param {HTMLTableCellElement[][]} rows
 */
function rowWidths(rows) {
  const widths = rows.map(() => 0);
  rows.forEach((cells, index) => {
    for (const cell of cells) {
      const section = cell.parentElement?.parentElement;
      const end = cell.rowSpan ? Math.min(index + cell.rowSpan, rows.length) : rows.length;
      for (let row = index; row < end && rows[row][0].parentElement?.parentElement === section; row++) widths[row] += cell.colSpan;
    }
  });
  return widths;
}

/** Lists the visible tables with their rows, columns and headers, and the signs that one holds data or only a layout. */
function readTables(/** @type {Scope} */ scope) {
  const page = pageReader(scope);
  const tables = /** @type {HTMLTableElement[]} */ (page.shown(TABLES).filter((table) => table instanceof HTMLTableElement));
  /** @param {Element} part */
  const isDrawn = (part) => page.styleOf(part).display !== "none";
  /** @param {Element} cell */
  const isHeader = (cell) => cell.matches("th:not([role=cell],[role=gridcell]),[role=columnheader],[role=rowheader],[scope]");
  return tables.map((table) => {
    const rows = [...table.rows].filter(isDrawn).map((row) => [...row.cells].filter(isDrawn)).filter((cells) => cells.length);
    const [cells, widths] = [rows.flat(), rowWidths(rows)];
    /** @param {Element} cell */
    const isBold = (cell) => Number(page.styleOf(cell.querySelector("b,strong") ?? cell).fontWeight) >= THRESHOLDS.bold_min_weight;
    const outer = table.parentElement?.closest("table");
    return {
      element: page.describe(table),
      rows: rows.length,
      // A row of one cell is a heading or a notice, and its span is often just a large number.
      widths: widths.filter((_, row) => rows[row].length > 1),
      headers: cells.filter(isHeader).length,
      data_cells: cells.filter((cell) => !isHeader(cell)).length,
      hidden_headers: [...table.rows].some((row) => !isDrawn(row) && [...row.cells].some(isHeader)) || Boolean(table.tHead && !isDrawn(table.tHead)),
      says_data: table.caption !== null || table.tHead !== null || table.matches("[summary]:not([summary='']),[role=table],[role=grid]"),
      bold_first_row: rows.length > 1 && rows[0].every(isBold) && !rows[1].every(isBold),
      holds_layout: cells.some((cell) => cell.querySelector(LAYOUT_CONTENT)) || drawnWithin(table, SELECTORS.code) !== null,
      has_body: table.tBodies.length > 0,
      inside: outer && tables.includes(outer) ? tables.indexOf(outer) : null,
    };
  });
}

register({ tables: readTables });
