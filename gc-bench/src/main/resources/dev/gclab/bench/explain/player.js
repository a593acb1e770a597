// Steps through the scenarios. The URL's fragment is the only state: #scenario/step.
"use strict";

const picture = byId("picture");
const narrowScreen = matchMedia("(max-width: 760px)");
const SLIDE_MILLIS = 700;
let shown = {};

/** A step is named by its number, counted from 1, or by its id. */
function fromFragment() {
  const [name, stepName] = location.hash.slice(1).split("/");
  const scenario = DATA.scenarios.find(({ id }) => id === name) ?? DATA.scenarios[0];
  const index = /^\d+$/.test(stepName) ? stepName - 1 : scenario.steps.findIndex(({ id }) => id === stepName);
  return { scenario, index: clamped(scenario, index) };
}

const clamped = (scenario, index) => Math.max(0, Math.min(index, scenario.steps.length - 1));
const fragment = (scenario, index) => `#${scenario.id}/${index + 1}`;

function go(scenario, index) {
  if (scenario) {
    location.replace(fragment(scenario, clamped(scenario, index)));
    show();
  }
}

function show() {
  const { scenario, index } = fromFragment();
  const grid = new Grid(scenario, narrowScreen.matches);
  const before = shown;
  if (before.scenario === scenario && before.index === index && before.narrow === grid.narrow) {
    return;
  }
  shown = { scenario, index, narrow: grid.narrow };
  const step = scenario.steps[index];
  document.title = `${scenario.title} · gclab`;
  byId("title").textContent = step.title;
  byId("text").textContent = step.text;
  byId("position").textContent = `${index + 1} / ${scenario.steps.length}`;
  byId("back").ariaDisabled = index === 0;
  byId("next").ariaDisabled = index === scenario.steps.length - 1;
  showFacts(byId("facts"), step.facts);
  showScenarios(scenario);
  showStages(scenario, index);
  showPicture(grid, step);
  showLegend(byId("legend"), picture);
  picture.querySelector(".halo")?.scrollIntoView({ block: "nearest" });
  if (before.scenario === scenario && Math.abs(before.index - index) === 1) {
    slideFrom(grid, scenario.steps[before.index]);
  }
}

function showScenarios(current) {
  const links = [...byId("scenarios").children];
  links.forEach((link, index) => (link.ariaCurrent = DATA.scenarios[index] === current));
  byId("scenarios").scrollLeft = links[DATA.scenarios.indexOf(current)].offsetLeft - innerWidth / 2.5;
}

function showStages(scenario, current) {
  const stages = [];
  scenario.steps.forEach((step, index) => {
    if (stages.at(-1)?.name !== step.stage) {
      stages.push({ name: step.stage, ticks: [] });
    }
    const state = index === current ? { "aria-current": "step" } : { class: index < current ? "past" : "" };
    stages.at(-1).ticks.push(html("a", { href: fragment(scenario, index), title: step.title, tabindex: -1, ...state }));
  });
  const stage = ({ name, ticks }) =>
    html("div", { class: "stage", style: `flex-grow: ${ticks.length + 1}` }, html("div", { class: "ticks" }, ticks), html("span", {}, name));
  byId("stages").replaceChildren(...stages.map(stage));
}

function showPicture(grid, step) {
  const { parts, height } = step.decoding ? drawCell(grid, step) : drawHeap(grid, step);
  picture.setAttribute("viewBox", `0 0 ${grid.width} ${height}`);
  picture.classList.toggle("narrow", grid.narrow);
  // A large heap scrolls, since it would be too small to read on one screen.
  picture.classList.toggle("tall", height > grid.width * 0.6);
  picture.replaceChildren(svg("g", {}, parts));
}

/** Objects glide from where the last step had them, and the arrows wait until they arrive. */
function slideFrom(grid, last) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) {
    return;
  }
  const origins = new Map(last.heap.blocks.filter((b) => b.look !== "FORWARDED").map((b) => [b.name, b.address]));
  const moved = [...picture.querySelectorAll(".block:not(.forwarded, .filler)")]
    .map((element) => ({ element, from: origins.get(element.dataset.name), to: Number(element.dataset.address) }))
    .filter(({ from, to }) => from !== undefined && from !== to);
  moved.forEach(({ element, from, to }, order) => {
    const start = `translate(${grid.x(from) - grid.x(to)}px, ${grid.y(from) - grid.y(to)}px)`;
    const timing = { duration: SLIDE_MILLIS, delay: (SLIDE_MILLIS * order) / moved.length, easing: "ease-in-out", fill: "backwards" };
    element.animate({ transform: [start, "none"] }, timing);
  });
  if (moved.length > 0) {
    picture.querySelector(".arrows").animate({ opacity: [0, 0, 0, 0, 1] }, 2 * SLIDE_MILLIS);
  }
}

const stepBy = (steps) => go(shown.scenario, shown.index + steps);
const scenarioBy = (count) => go(DATA.scenarios[DATA.scenarios.indexOf(shown.scenario) + count], 0);

/** Page Up and Page Down are what a presenter's remote sends. */
const KEYS = {
  ArrowRight: () => stepBy(1),
  PageDown: () => stepBy(1),
  " ": () => stepBy(1),
  ArrowLeft: () => stepBy(-1),
  PageUp: () => stepBy(-1),
  Home: () => stepBy(-Infinity),
  End: () => stepBy(Infinity),
  n: () => scenarioBy(1),
  p: () => scenarioBy(-1),
};

addEventListener("keydown", (event) => {
  const pressesButton = event.key === " " && event.target.matches("button");
  if (Object.hasOwn(KEYS, event.key) && !pressesButton && !event.altKey && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    KEYS[event.key]();
  }
});
addEventListener("hashchange", show);
narrowScreen.addEventListener("change", show);
byId("back").addEventListener("click", KEYS.ArrowLeft);
byId("next").addEventListener("click", KEYS.ArrowRight);
picture.addEventListener("pointerover", (event) => dimArrowsExcept(picture, event.target.closest(".block")?.dataset.address));
picture.addEventListener("mouseleave", () => dimArrowsExcept(picture, undefined));

byId("scenarios").append(...DATA.scenarios.map((scenario) => html("a", { href: fragment(scenario, 0) }, scenario.title)));
show();
