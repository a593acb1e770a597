// The legend lists what the picture holds at the moment, in the picture's own styles.
"use strict";

const sampleBlock = (look) => svg("g", { class: `block ${look}` }, rect("body", 1, 1, 32, 18, 3));
const sampleWord = (...parts) => svg("g", { class: "block" }, parts);
const sampleArrow = (kind) => path(`arrow ${kind}`, "M0 10H32");

/** Each entry: what to look for in the picture, its meaning, and a sample. */
const LEGEND = [
  [".header", "header", () => sampleWord(rect("header", 12, 1, 18, 18, 2))],
  [".block:not(.forwarded) .on-header", "age", () => sampleWord(rect("header", 12, 1, 18, 18, 2), label("on-header middle", 21, 10, 14, "1"))],
  [".null", "null", () => sampleWord(rect("slot", 12, 1, 18, 18), path("null", "M12 19 30 1"))],
  [".block.live", "live", () => sampleBlock("live")],
  [".block.dead", "garbage", () => sampleBlock("dead")],
  [".block.forwarded", "forwarded", () => sampleBlock("forwarded")],
  [".block.filler", "filler", () => sampleBlock("filler")],
  [".bit.set", "mark bit", () => svg("circle", { class: "bit set", cx: 23, cy: 10, r: 7 })],
  [".ghost", "new place", () => svg("g", { class: "ghost" }, rect("", 1, 1, 32, 18, 3))],
  [".arrow:not(.forwarding, .adjusted)", "reference", () => sampleArrow("")],
  [".arrow.adjusted", "rewritten reference", () => sampleArrow("adjusted")],
  [".arrow.forwarding", "forwarding pointer", () => sampleArrow("forwarding")],
  [".halo", "this step", () => rect("halo", 1, 1, 32, 18, 3)],
];

function showLegend(legend, picture) {
  const entry = ([, meaning, sample]) => html("span", {}, svg("svg", { viewBox: "0 0 34 20" }, sample()), meaning);
  legend.replaceChildren(...LEGEND.filter(([selector]) => picture.querySelector(selector)).map(entry));
}
