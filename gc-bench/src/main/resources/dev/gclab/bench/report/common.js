// What every page shares. Strings become text nodes here, and never markup.
"use strict";

const DATA = JSON.parse(document.getElementById("data").textContent);

const byId = (id) => document.getElementById(id);

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, value);
  }
  element.append(...children.flat(Infinity).filter((child) => child !== false));
  return element;
}

/** Makes an element. Children may be nested lists, and `false` stands for none. */
function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** Shows an object's labels and values as large figures. */
function showFacts(list, facts) {
  const fact = ([label, value]) => html("div", {}, html("dt", {}, label), html("dd", {}, value));
  list.replaceChildren(...Object.entries(facts).map(fact));
}
