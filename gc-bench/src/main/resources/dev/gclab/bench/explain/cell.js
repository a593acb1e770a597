// A mark-bit cell under the words that it describes, and a decoder's progress through it.
"use strict";

const CELL_BITS = 64;

function drawCell(grid, step) {
  const { decoder, rows, table, found } = step.decoding;
  const lines = CELL_BITS / grid.perLine;
  const rowPitch = lines * grid.box * 0.95 + (grid.narrow ? 24 : 40);
  const rowsTop = grid.y(CELL_BITS - 1) + grid.box + (grid.narrow ? 36 : 64);
  const tableTop = rowsTop + rowPitch + grid.lane / 2;
  const foundTop = rowsTop + 3 * rowPitch + grid.box * (grid.narrow ? 0.6 : 1.7);
  const blocks = step.heap.blocks
    .filter((block) => block.address < CELL_BITS)
    .map((block) => drawBlock(grid, step, { ...block, words: Math.min(block.words, CELL_BITS - block.address) }));
  const parts = [
    rowHeading(grid, grid.y(0), "heap"),
    grid.pieces(0, CELL_BITS).map(({ x, y, width }) => rect("free", x, y, width, grid.box, 3)),
    blocks,
    rows.map((row, index) => drawBits(grid, row, rowsTop + index * rowPitch, index === 0 && step.decoding)),
    decoder === "TABLE" && drawTable(grid, table, tableTop),
    drawStarts(grid, found, foundTop),
  ];
  return { parts, height: foundTop + grid.box * 1.2 * Math.ceil((found.length || 1) / (grid.perLine / 4)) + 4 };
}

function rowHeading(grid, top, text) {
  return label("strong", 2, grid.narrow ? top - 12 : top + grid.box * 0.4, grid.narrow ? grid.font : 19, text);
}

/** The cell itself also gets a ruler, and a frame round the bits at hand. */
function drawBits(grid, row, top, atHand) {
  const height = grid.box * 0.8;
  const y = (bit) => top + Math.floor(bit / grid.perLine) * grid.box * 0.95;
  const digit = (value, bit) =>
    svg(
      "g",
      { class: `digit ${value === "1" ? "one" : ""} ${atHand && bit >= atHand.from && bit < atHand.to ? "at-hand" : ""}` },
      rect("", grid.x(bit), y(bit), grid.word, height),
      label("mono middle", grid.x(bit) + grid.word / 2, y(bit) + height / 2, grid.font, value),
    );
  const ruler = (byte) => label("soft middle", grid.x(byte * 8) + grid.word / 2, top - 15, 16, byte * 8);
  const frame = ({ from, x, width }) => rect("halo", x, y(from), width, height, 2);
  return [
    rowHeading(grid, top, row.label),
    [...row.digits].map(digit),
    atHand && [!grid.narrow && range(8).map(ruler), grid.pieces(atHand.from, atHand.to - atHand.from).map(frame)],
  ];
}

function drawTable(grid, table, top) {
  const height = grid.narrow ? 22 : 40;
  const size = grid.font * 1.1;
  const columns = [2.2, 8.5, 15].map((column) => grid.left + column * size * 0.95);
  const line = ({ index, offsets, used }, row) => {
    const y = top + (row + 0.9) * height;
    return svg(
      "g",
      { class: `table-line ${used ? "in-use" : ""}` },
      rect("", grid.left, y, grid.word * 31, height, 4),
      label("mono end", columns[0] + size, y + height / 2, size, index.label),
      label("mono middle", columns[1], y + height / 2, size, index.digits),
      label("mono", columns[2], y + height / 2, size, offsets.join(", ") || "none"),
    );
  };
  const heading = (className, x, text) => label(`soft ${className}`, x, top + height * 0.4, size * 0.8, text);
  return [
    rowHeading(grid, top, "table"),
    [heading("end", columns[0] + size, "line"), heading("middle", columns[1], "its bits"), heading("", columns[2], "offsets")],
    table.map(line),
  ];
}

function drawStarts(grid, found, top) {
  const perLine = grid.perLine / 4;
  const start = (address, index) => {
    const x = grid.left + (index % perLine) * grid.word * 4;
    const y = top + Math.floor(index / perLine) * grid.box * 1.2;
    const box = rect("", x, y, grid.word * 3.5, grid.box * 0.9, 6);
    return svg("g", { class: "start" }, box, label("middle", x + grid.word * 1.75, y + grid.box * 0.45, grid.font * 1.25, address));
  };
  return [rowHeading(grid, top, "object starts"), found.map(start)];
}
