// References and forwarding pointers. Each comes down onto the first word of its target.
"use strict";

const TRACKS = 4;
const MAX_FORWARDING_ARROWS = 4;

function wordAnchor(grid, address, height = grid.box) {
  const top = grid.y(address);
  return { address, x: grid.x(address) + grid.word / 2, top, bottom: top + height };
}

function rootAnchor(grid, index) {
  const words = grid.narrow ? 5 + index * 3.5 : 3 + index * 7;
  return { x: grid.left + grid.word * words, top: 2, bottom: grid.box * 0.6 };
}

function arrow(className, owner, to, d) {
  return svg("path", { class: `arrow ${className}`, d, "data-from": owner, "data-to": to.address });
}

function drawReferences(grid, step) {
  const adjusted = step.layers.includes("ADJUSTED");
  const wire = (owner, from, target, className) => {
    const to = { ...wordAnchor(grid, target), ...(adjusted && { top: grid.ghostY(target) }) };
    return { owner, from, to, className, left: Math.min(from.x, to.x), right: Math.max(from.x, to.x) };
  };
  const kind = adjusted ? "adjusted" : "";
  const fromSlots = (block) =>
    block.slots.flatMap((target, index) => {
      const slot = wordAnchor(grid, block.address + block.headerWords + index, wordHeight(grid));
      return target === NOWHERE ? [] : [wire(block.address, slot, target, block.look === "DEAD" ? "dead" : kind)];
    });
  const wires = [
    ...step.heap.blocks.filter((block) => !adjusted || block.look !== "DEAD").flatMap(fromSlots),
    ...step.heap.roots.map((target, index) => wire("root", rootAnchor(grid, index), target, kind)),
  ];
  assignTracks(wires);
  return wires.map((each) => arrow(each.className, each.owner, each.to, route(grid, each)));
}

/** Wires run sideways in the gap above their target, the short ones lowest, so that few cross. */
function assignTracks(wires) {
  wires.sort((a, b) => a.right - a.left - (b.right - b.left));
  wires.forEach((wire, index) => {
    const isInTheWay = (other) =>
      other.to.top === wire.to.top && other.to.x !== wire.to.x && other.left <= wire.right && wire.left <= other.right;
    const taken = wires.slice(0, index).filter(isInTheWay).map((other) => other.track);
    wire.track = range(TRACKS).find((track) => !taken.includes(track)) ?? index % TRACKS;
  });
}

function route(grid, { from, to, track }) {
  const y = to.top - grid.gap * (0.42 + 0.17 * track);
  const start = from.top < y ? from.bottom : from.top;
  const side = Math.sign(to.x - from.x);
  const radius = Math.min(grid.gap / 5, Math.abs(to.x - from.x) / 2, Math.abs(y - start));
  return (
    `M${from.x} ${start}V${y - Math.sign(y - start) * radius}Q${from.x} ${y} ${from.x + side * radius} ${y}` +
    `H${to.x - side * radius}Q${to.x} ${y} ${to.x} ${y + radius}V${to.top - 1}`
  );
}

/** Only the latest copies get an arrow, and of many only the first. */
function drawForwarding(grid, step) {
  const latest = step.heap.blocks.filter((block) => block.look === "FORWARDED" && step.focus.includes(block.movesTo));
  return latest.slice(0, latest.length > MAX_FORWARDING_ARROWS ? 1 : undefined).map((block) => {
    const [from, to] = [wordAnchor(grid, block.address), wordAnchor(grid, block.movesTo)];
    const [start, end] = from.top < to.top ? [from.bottom, to.top - 1] : [from.top, to.bottom + 1];
    const middle = (start + end) / 2;
    return arrow("forwarding", block.address, to, `M${from.x} ${start}C${from.x} ${middle} ${to.x} ${middle} ${to.x} ${end}`);
  });
}

/** Pointing at an object leaves only its own arrows. */
function dimArrowsExcept(picture, address) {
  for (const each of picture.querySelectorAll(".arrow")) {
    const own = each.dataset.from === address || each.dataset.to === address;
    each.classList.toggle("dimmed", address !== undefined && !own);
  }
}
