// Draws a board or a deal. Text is never markup, here or in the scripts that follow.

function make(parent, name, attributes = {}, text = "") {
  const space = name === "svg" ? "http://www.w3.org/2000/svg" : parent.namespaceURI;
  const node = document.createElementNS(space, name);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  node.textContent = text;
  return parent.appendChild(node);
}

// `written` are the numbers that the steps so far have placed.
function drawPuzzle(parent, account, frame, written) {
  const UNIT = 40, MARGIN = 22, rows = frame.rows ?? account.rows, columns = account.columns;
  const width = columns * UNIT + MARGIN + 2, height = Math.max(rows.length, 1) * UNIT + MARGIN + 2;
  const svg = make(parent, "svg", {
    viewBox: `${-MARGIN} ${-MARGIN} ${width} ${height}`, width, role: "img", style: `--columns:${columns}`,
    "aria-label": `A ${account.game} puzzle of ${rows.length} rows and ${columns} columns`,
  });
  const box = (kind, [row, column], [lastRow, lastColumn] = [row, column]) => make(svg, "rect", {
    class: kind, x: (column - 1) * UNIT, y: (row - 1) * UNIT,
    width: (lastColumn - column + 1) * UNIT, height: (lastRow - row + 1) * UNIT,
  });
  const write = (kind, [row, column, text]) => {
    const size = String(text).length > 1 ? Math.min(14, 56 / text.length) : 22;
    const place = { x: (column - 0.5) * UNIT, y: (row - 0.5) * UNIT + size / 3 };
    make(svg, "text", { class: kind, style: `font-size:${size}px`, ...place }, text);
  };
  const squares = rows.flatMap((text, row) => [...text].map((mark, column) => [row + 1, column + 1, mark]));
  for (const square of squares) box("square", square);
  for (const square of frame.lit ?? []) box("square lit", square);
  for (const square of [...frame.marked ?? [], ...frame.place ?? []]) box("square marked", square);
  for (const [first, last] of account.mats ?? []) box("wall", first, last);
  for (let column = 1; column <= columns; column++) {
    make(svg, "text", { class: "axis", x: (column - 0.5) * UNIT, y: -7 }, `c${column}`);
  }
  rows.forEach((_, row) => make(svg, "text", { class: "axis", x: -12, y: (row + 0.6) * UNIT }, `r${row + 1}`));
  const covered = new Set((frame.shown ?? []).map(([row, column]) => `${row},${column}`));
  const isBare = ([row, column, mark]) => mark !== "." && !covered.has(`${row},${column}`);
  for (const square of squares.filter(isBare)) write("given", square);
  for (const mark of written.filter(isBare)) write("written", mark);
  for (const label of frame.shown ?? []) write("shown", label);
}
