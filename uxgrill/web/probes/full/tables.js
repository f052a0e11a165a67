// The shape of each table that does not call itself a layout.

const TABLES = "table:not([role=none i],[role=presentation i])";
const CELLS_BY_ROLE = "[role=cell],[role=gridcell],[role=columnheader],[role=rowheader]";
const LAYOUT_CONTENT = "h1,h2,h3,h4,h5,h6,ul,ol,dl,form,nav,table,pre,textarea,iframe,p + p";

/**
 * The cell in each row and column. One that spans several stands in all of them.
 * @param {Element[][]} rows
 */
function cellGrid(rows) {
  const grid = rows.map(() => /** @type {Element[]} */ ([]));
  rows.forEach((cells, index) => {
    let column = 0;
    for (const cell of /** @type {HTMLTableCellElement[]} */ (cells)) {
      const [across, down] = [cell.colSpan ?? (Number(cell.ariaColSpan) || 1), cell.rowSpan ?? (Number(cell.ariaRowSpan) || 1)];
      const section = cell.parentElement?.parentElement;
      const end = down ? Math.min(index + down, rows.length) : rows.length;
      while (grid[index][column]) column++;
      for (let row = index; row < end && rows[row][0].parentElement?.parentElement === section; row++) {
        for (let offset = 0; offset < across; offset++) grid[row][column + offset] = cell;
      }
    }
  });
  return grid;
}

/**
 * Counts the headers to which no cell is assigned: all of them, and those whose cells name other headers.
 * A cell belongs to the headers that its `headers` attribute names, or else to those above and before it.
 * @param {Element[][]} grid
 * @param {Element[]} headers
 */
function headersWithoutCells(grid, headers) {
  const named = new Set(grid.flat().flatMap(/** @returns {Element[]} */ (cell) => referencedBy(cell, "headers")));
  const isHeader = new Set(headers);
  const unassigned = headers.filter((header) => !named.has(header) && holdsContent(header)).flatMap((header) => {
    const top = grid.findIndex((cells) => cells.includes(header));
    const [first, last] = [grid[top].indexOf(header), grid[top].lastIndexOf(header)];
    const headsRow = header.matches("[scope^=row i],[role=rowheader]") || grid[top].some((cell) => !isHeader.has(cell) && holdsContent(cell));
    const below = header.matches("tfoot *") ? grid : grid.slice(top + 1);
    const line = [...(headsRow ? grid[top] : []), ...below.flatMap((cells) => cells.slice(first, last + 1))].filter((cell) => cell !== header);
    return line.every((cell) => referencedBy(cell, "headers").length) ? [line.length] : [];
  });
  return { unassigned_headers: unassigned.length, bypassed_headers: unassigned.filter(Boolean).length };
}

/** Lists the tables and grids that are made of other elements with roles. Only their headers are looked at. */
function readTablesByRole(/** @type {PageReader} */ page) {
  return page.shown(":is([role=table],[role=grid]):not(table,[aria-colcount],[aria-busy=true])").map((table) => {
    const cells = drawnTree(table).filter((cell) => cell.matches(CELLS_BY_ROLE) && isDisplayed(cell) && drawnWithin(cell, "table,[role=table],[role=grid]") === table);
    const rows = [...groupBy(cells, (cell) => drawnWithin(cell, TABLE_ROWS)).values()];
    const headers = cells.filter((cell) => cell.matches("[role$=header]"));
    const counts = { rows: rows.length, widths: [], headers: headers.length, data_cells: cells.length - headers.length };
    return { element: page.describe(table), is_native: false, ...counts, ...headersWithoutCells(cellGrid(rows), headers.filter(page.isVisible)) };
  });
}

/** Lists the visible tables with their rows, columns and headers, and the signs that one holds data or only a layout. */
function readTables(/** @type {Scope} */ scope) {
  const page = pageReader(scope);
  const tables = /** @type {HTMLTableElement[]} */ (page.shown(TABLES).filter((table) => table instanceof HTMLTableElement));
  /** @param {Element} part */
  const isDrawn = (part) => page.styleOf(part).display !== "none";
  /** @param {Element} cell */
  const isHeader = (cell) => cell.matches("th:not([role=cell],[role=gridcell]),[role=columnheader],[role=rowheader],[scope]");
  const native = tables.map((table) => {
    const rows = [...table.rows].filter(isDrawn).map((row) => [...row.cells].filter(isDrawn)).filter((cells) => cells.length);
    const [cells, grid] = [rows.flat(), cellGrid(rows)];
    /** @param {Element} cell */
    const isBold = (cell) => Number(page.styleOf(cell.querySelector("b,strong") ?? cell).fontWeight) >= THRESHOLDS.bold_min_weight;
    const outer = table.parentElement?.closest("table");
    return {
      element: page.describe(table),
      rows: rows.length,
      // A row of one cell is a heading or a notice, and its span is often just a large number.
      widths: grid.filter((_, row) => rows[row].length > 1).map((slots) => slots.filter(Boolean).length),
      headers: cells.filter(isHeader).length,
      data_cells: cells.filter((cell) => !isHeader(cell)).length,
      hidden_headers: [...table.rows].some((row) => !isDrawn(row) && [...row.cells].some(isHeader)) || Boolean(table.tHead && !isDrawn(table.tHead)),
      says_data: table.caption !== null || table.tHead !== null || table.matches("[summary]:not([summary='']),[role=table],[role=grid]"),
      bold_first_row: rows.length > 1 && rows[0].every(isBold) && !rows[1].every(isBold),
      holds_layout: cells.some((cell) => cell.querySelector(LAYOUT_CONTENT)) || drawnWithin(table, SELECTORS.code) !== null,
      has_body: table.tBodies.length > 0,
      inside: outer && tables.includes(outer) ? tables.indexOf(outer) : null,
      ...headersWithoutCells(grid, cells.filter((cell) => isHeader(cell) && page.isVisible(cell))),
    };
  });
  return [...native, ...readTablesByRole(page)];
}

register({ tables: readTables });
