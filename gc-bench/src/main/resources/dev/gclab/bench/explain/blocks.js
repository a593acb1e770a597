// An object: its words along the top (header, slots, raw data) and its name under them.
"use strict";

const NOWHERE = -1;

function drawBlock(grid, step, block) {
  const pieces = grid.pieces(block.address, block.words);
  const isObject = block.look !== "FILLER";
  const inset = grid.narrow ? 0.7 : 1.5;
  const outline = (className, grow) => (piece) =>
    rect(className, piece.x - grow, piece.y - grow - inset, piece.width + 2 * grow, grid.box + 2 * (grow + inset), 3);
  return svg(
    "g",
    { class: `block ${block.look.toLowerCase()}`, "data-name": block.name, "data-address": block.address },
    svg("title", {}, `${block.name || "filler"}: ${block.words} words at ${block.address}`),
    pieces.map(outline("body", -inset)),
    isObject && [pieces.map((piece) => drawWordLines(grid, piece)), drawHeader(grid, block)],
    isObject && [drawSlots(grid, step, block), drawName(grid, block, pieces)],
    step.focus.includes(block.address) && pieces.map(outline("halo", -inset / 2)),
  );
}

const wordHeight = (grid) => grid.box * 0.44;

function drawWordLines(grid, { x, y, count, width }) {
  const dividers = range(count - 1).map((word) => `M${x + (word + 1) * grid.word} ${y}v${wordHeight(grid)}`);
  return path("words", `M${x + 2} ${y + wordHeight(grid)}h${width - 4}${dividers.join("")}`);
}

function drawHeader(grid, block) {
  const [x, y] = [grid.x(block.address), grid.y(block.address)];
  const sign = block.look === "FORWARDED" ? "→" : block.age > 0 && String(block.age);
  return [
    grid.pieces(block.address, block.headerWords).map((p) => rect("header", p.x + 1, p.y, p.width - 1, wordHeight(grid), 2)),
    sign && label("on-header middle", x + grid.word / 2, y + wordHeight(grid) / 2, grid.small, sign),
  ];
}

function drawSlots(grid, step, block) {
  const height = wordHeight(grid);
  // In the middle of an evacuation nobody has read the slots, so they show no address.
  const unread = step.plabs.length > 0 && !step.layers.includes("REFERENCES");
  const slots = block.look === "FORWARDED" ? [] : block.slots;
  return slots.map((target, index) => {
    const slot = block.address + block.headerWords + index;
    const [x, y] = [grid.x(slot), grid.y(slot)];
    const [cx, cy] = [x + grid.word / 2, y + height / 2];
    let contents = label("middle", cx, cy, target < 1000 ? 12 : 9, target);
    if (target === NOWHERE) {
      contents = path("null", `M${x} ${y + height}l${grid.word} ${-height}`);
    } else if (grid.narrow || unread) {
      contents = svg("circle", { class: "dot", cx, cy, r: 2 });
    }
    return [rect("slot", x, y, grid.word, height), contents];
  });
}

/** The name, and the address too where there is room for both. */
function drawName(grid, block, pieces) {
  const piece = pieces.reduce((widest, next) => (next.width > widest.width ? next : widest));
  const y = piece.y + grid.box * 0.72;
  const pad = grid.word * (piece.count > 2 ? 0.26 : 0.16);
  const size = piece.count > 2 ? grid.font : grid.font * 0.82;
  const name = fitted(block.name, size, piece.width - pad);
  const moves = block.movesTo !== NOWHERE && block.movesTo !== block.address;
  const address = moves ? `${block.address} → ${block.movesTo}` : `@${block.address}`;
  const fits = name.length * size * 0.7 + address.length * grid.small * 0.6 + 2 * pad < piece.width;
  return [
    label("name", piece.x + pad, y, size, name),
    fits && (moves || !grid.narrow) && label(moves ? "moving end" : "soft end", piece.x + piece.width - pad, y, grid.small, address),
  ];
}

/** The place that an object will have. */
function drawGhost(grid, block) {
  const height = grid.lane * 0.95;
  const piece = ({ from, x, width }) => [
    rect("", x + 1, grid.ghostY(from), width - 2, height, 3),
    label("middle", x + width / 2, grid.ghostY(from) + height / 2, grid.small, fitted(block.name, grid.small, width)),
  ];
  return svg("g", { class: "ghost" }, grid.pieces(block.movesTo, block.words).map(piece));
}
