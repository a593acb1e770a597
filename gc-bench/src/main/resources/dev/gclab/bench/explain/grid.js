// Where each word of the heap is drawn. A region is one line of words, or several.
"use strict";

const WIDE = { perLine: 64, word: 25, left: 170, box: 52, font: 20, small: 14, gap: 38, lane: 22, heading: 0 };
const NARROW = { perLine: 32, word: 11, left: 3, box: 26, font: 11, small: 9, gap: 15, lane: 11, heading: 18 };

class Grid {
  /** A scenario keeps one grid for all its steps, so that only what moves in the heap moves. */
  constructor(scenario, narrow) {
    Object.assign(this, narrow ? NARROW : WIDE);
    this.narrow = narrow;
    this.regionWords = scenario.regionWords;
    // A full pause has new addresses above each line and mark bits below; a young one, PLABs below.
    const above = scenario.show === "FULL" ? this.lane : 0;
    const below = { FULL: 0.7, YOUNG: 0.8 }[scenario.show] ?? 0;
    this.pitch = this.gap + above + this.box + below * this.lane;
    this.top = scenario.show === "MARK_BITS" ? 0 : this.box * 0.7 + above;
    this.headingLift = above + this.gap + 3;
    this.width = this.left + this.perLine * this.word + 4;
  }

  x(address) {
    return this.left + (address % this.perLine) * this.word;
  }

  y(address) {
    const headings = Math.floor(address / this.regionWords) + 1;
    return this.top + this.gap + headings * this.heading + Math.floor(address / this.perLine) * this.pitch;
  }

  ghostY(address) {
    return this.y(address) - this.lane * 1.1;
  }

  /** Cuts a range of words where the lines end. */
  pieces(address, words) {
    const pieces = [];
    for (let from = address; from < address + words; ) {
      const count = Math.min(address + words - from, this.perLine - (from % this.perLine));
      pieces.push({ from, count, x: this.x(from), y: this.y(from), width: count * this.word });
      from += count;
    }
    return pieces;
  }
}

function rect(className, x, y, width, height, rx = 0) {
  return svg("rect", { class: className, x, y, width, height, rx });
}

function path(className, d) {
  return svg("path", { class: className, d });
}

/** Text whose middle is at the height `y`. */
function label(className, x, y, size, text) {
  return svg("text", { class: className, x, y: y + size * 0.36, "font-size": size }, text);
}

const FIRST_WIDE_LETTER = "\u2e80";

/** Shortens `text` to about `width`. */
function fitted(text, size, width) {
  const letters = [...text];
  const letterWidth = letters.some((letter) => letter >= FIRST_WIDE_LETTER) ? size : size * 0.6;
  const room = Math.max(1, Math.floor(width / letterWidth));
  return letters.length <= room ? text : letters.slice(0, room - 1).join("") + "…";
}

const range = (count) => Array.from({ length: count }, (_, index) => index);
