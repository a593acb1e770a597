// The regions before and after a pause: a square each, filled as far as the region is.
"use strict";

const REGION_STATES = {
  E: { name: "eden", fill: STRIPED },
  S: { name: "survivor", fill: DOTTED },
  O: { name: "old", fill: SOLID },
  H: { name: "humongous", fill: HATCHED },
  F: { name: "empty" },
};
const EMPTY_COLOUR = "#efece4";

function regionsCard({ kind, gc, before, after }) {
  const why = hint(`the ${kind.toLowerCase()} pause that freed the most`);
  const maps = html("div", { class: "maps" }, regionMap("Before", before), regionMap("After", after));
  return html("div", { class: "card whole-row" }, html("h3", {}, `${kind} pause GC(${gc})`, why), maps);
}

function regionMap(title, map) {
  const caption = `${title}: ${FORMATS.BYTES(map.usedBytes)} in use`;
  const canvas = html("canvas", { role: "img", "aria-label": caption });
  const entry = ([letter, { name, fill }]) => {
    const count = map.states.split(letter).length - 1;
    const swatch = html("span", { class: "swatch", style: `background: ${fill?.css ?? EMPTY_COLOUR}` });
    return count > 0 && html("span", {}, swatch, `${FORMATS.COUNT(count)} ${name}`);
  };
  const legend = html("div", { class: "legend" }, Object.entries(REGION_STATES).map(entry));
  const figure = html("figure", {}, html("figcaption", {}, caption), canvas, legend);
  onWidth(figure, (width) => paintRegions(canvas, map, width));
  return figure;
}

function paintRegions(canvas, { states, percents }, cssWidth) {
  canvas.width = Math.round(cssWidth * devicePixelRatio);
  const aspect = cssWidth > 400 ? 3.2 : 1.6;
  const wanted = Math.max(16, Math.ceil(Math.sqrt(states.length * aspect)));
  const pitch = Math.max(1, Math.floor(canvas.width / wanted));
  const columns = Math.floor(canvas.width / pitch);
  const side = pitch - (pitch > 3) - (pitch > 15);
  canvas.height = Math.ceil(states.length / columns) * pitch;
  const context = canvas.getContext("2d");
  percents.forEach((percent, index) => {
    const [x, y] = [(index % columns) * pitch, Math.floor(index / columns) * pitch];
    const level = Math.ceil((side * percent) / 100);
    context.fillStyle = EMPTY_COLOUR;
    context.fillRect(x, y, side, side);
    context.fillStyle = REGION_STATES[states[index]].fill?.pattern ?? EMPTY_COLOUR;
    context.fillRect(x, y + side - level, side, level);
  });
  canvas.onpointermove = ({ offsetX, offsetY }) => {
    const cell = (offset) => Math.floor((offset * devicePixelRatio) / pitch);
    const index = cell(offsetY) * columns + cell(offsetX);
    const state = REGION_STATES[states[index]];
    canvas.title = state ? `Region ${index}: ${state.name}, ${percents[index]}% full` : "";
  };
}
