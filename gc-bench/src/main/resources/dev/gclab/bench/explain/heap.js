// A step's heap: regions, objects, and the layers that the step asks for.
"use strict";

const STATE_NAMES = { HUMONGOUS_START: "humongous", HUMONGOUS_CONTINUATION: "humongous, cont." };

function drawHeap(grid, step) {
  const has = (layer) => step.layers.includes(layer);
  const { regions, blocks, roots } = step.heap;
  const parts = [
    regions.map((region, index) => drawRegion(grid, region, index, has("LIVENESS"))),
    has("MARK_BITS") && regions.map((region, index) => drawMarkBits(grid, step, region, index)),
    has("NEW_ADDRESSES") && blocks.filter((b) => b.movesTo !== NOWHERE).map((b) => drawGhost(grid, b)),
    step.plabs.map((plab) => drawPlab(grid, plab)),
    blocks.map((block) => drawBlock(grid, step, block)),
    has("REFERENCES") && roots.length > 0 && drawRoots(grid, roots),
    svg("g", { class: "arrows" }, has("REFERENCES") && drawReferences(grid, step), has("FORWARDING") && drawForwarding(grid, step)),
    regions.map((region, index) => region.stamp !== undefined && drawStamp(grid, region.stamp, index)),
  ];
  return { parts, height: grid.y(regions.length * grid.regionWords - 1) + grid.box + grid.lane * 1.4 };
}

function drawRegion(grid, region, index, withLiveness) {
  const bottom = index * grid.regionWords;
  const line = ({ x, y, width, count }) => [
    rect("free", x, y, width, grid.box, 3),
    path("grid", range(count - 1).map((word) => `M${x + (word + 1) * grid.word} ${y}v${grid.box}`).join("")),
  ];
  return svg(
    "g",
    { class: "region", "data-state": region.state },
    grid.pieces(bottom, region.used).map(({ x, y, width }) => rect("used", x, y, width, grid.box, 3)),
    grid.pieces(bottom, grid.regionWords).map(line),
    drawRegionHeading(grid, region, index, withLiveness),
  );
}

function drawRegionHeading(grid, region, index, withLiveness) {
  const y = grid.y(index * grid.regionWords);
  const state = STATE_NAMES[region.state] ?? region.state.toLowerCase();
  const liveness = `${region.live} of ${region.used} live`;
  withLiveness &&= region.used > 0;
  if (grid.narrow) {
    const text = `Region ${index} · ${state}${withLiveness ? ` · ${liveness}` : ""}`;
    return label("strong end", grid.width - 4, y - grid.headingLift, grid.font, text);
  }
  const gauge = grid.left - 30;
  return [
    label("strong", 2, y + 12, grid.font, `Region ${index}`),
    label(withLiveness ? "strong" : "soft", 2, y + 38, 17, withLiveness ? liveness : state),
    withLiveness && rect("gauge", 2, y + 56, gauge, 9, 2),
    withLiveness && rect("gauge-level", 2, y + 56, gauge * Math.min(1, region.live / grid.regionWords), 9, 2),
  ];
}

/** A disc for a one, and a speck for a zero. A skipped region's bits are left out. */
function drawMarkBits(grid, step, region, index) {
  const bit = (address) => {
    const [x, y] = [grid.x(address) + grid.word / 2, grid.y(address) + grid.box + grid.lane * 0.42];
    const set = step.marks.includes(address);
    return svg("circle", { class: set ? "bit set" : "bit", cx: x, cy: y, r: grid.lane * (set ? 0.3 : 0.08) });
  };
  return region.stamp !== "skipped" && range(grid.regionWords).map((word) => bit(index * grid.regionWords + word));
}

function drawPlab(grid, plab) {
  const pieces = grid.pieces(plab.address, plab.words);
  const bracket = ({ x, y, width }) => path("", `M${x + 2} ${y + grid.box + 2}v${grid.lane / 4}h${width - 4}v${-grid.lane / 4}`);
  const { x, y, width } = pieces[0];
  const name = `PLAB ${plab.number}`;
  const full = `${name} · ${plab.words} words${plab.doubled ? ", doubled" : ""}`;
  const text = [full, name, String(plab.number)].find((t) => t.length * grid.small * 0.6 < width) ?? "";
  return svg(
    "g",
    { class: `plab ${plab.retired ? "retired" : ""} ${plab.doubled ? "doubled" : ""}` },
    pieces.map(bracket),
    label("middle", x + width / 2, y + grid.box + grid.lane * 0.9, grid.small * 1.08, text),
  );
}

function drawRoots(grid, roots) {
  const root = (target, index) => {
    const { x, top, bottom } = rootAnchor(grid, index);
    const width = grid.word * (grid.narrow ? 3 : 6);
    const box = rect("", x - width / 2, top, width, bottom - top, 4);
    const text = grid.narrow ? target : `root ${index + 1} → ${target}`;
    return svg("g", { class: "root" }, box, label("middle", x, (top + bottom) / 2, grid.small * 1.15, text));
  };
  return [label("strong", 2, grid.box * 0.3, grid.font, "Roots"), roots.map(root)];
}

function drawStamp(grid, text, index) {
  const x = grid.left + (grid.perLine * grid.word) / 2;
  const y = grid.y(index * grid.regionWords) + grid.box / 2;
  const width = (text.length + 2) * grid.font * 0.72;
  const box = rect("", x - width / 2, y - grid.font * 0.85, width, grid.font * 1.7, 5);
  return svg("g", { class: "stamp" }, box, label("middle", x, y, grid.font * 0.9, text));
}
