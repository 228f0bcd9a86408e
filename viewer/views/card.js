// The card: the second guess for every code, laid out as `guesstree sheet --card` does.
// Short words get a table with a cell for each code. A list stands in where that cannot fit.

import { writeHash } from "../game/address.js";
import { display, tileLetters } from "../game/alphabet.js";
import { isAsStrict, isWin, numberCode, split } from "../game/rules.js";
import { keepsMode } from "../game/tree.js";
import { byId, element, fill, masked, number } from "./parts.js";
import { holdsIn } from "./promise.js";
import { spokenCode } from "./tiles.js";

/**
 * @import { Tree } from "../game/catalogue.js"
 * @import { Mode } from "../game/rules.js"
 * @import { Child } from "./parts.js"
 *
 * @typedef {(code: string) => Child} CardEntry Draws the second guess for a code, if there is one.
 */

const LONGEST_IN_GRID = 5;

/**
 * @param {Tree} tree
 * @param {Mode} mode The player's. The card gives only the guesses that Play would.
 */
export function drawCard(tree, mode) {
  const seconds = new Set([...tree.root.next.values()].map((node) => node.guess));
  const [second] = seconds;
  const isFixed = seconds.size === 1 && tree.root.next.size > 1 && holdsIn(tree, mode);
  byId("card-key").hidden = isFixed;
  if (isFixed) drawFixedOpening(second);
  else drawSecondGuesses(tree, mode);
}

/**
 * A table would have the same word in every cell.
 * @param {string} second
 */
function drawFixedOpening(second) {
  fill(byId("card-task"), ["then play ", element("bdi", {}, display(second))]);
  fill(
    byId("card-entries"),
    element(
      "p",
      {},
      "The second guess is the same whatever the colours, so there is nothing to look up yet. " +
        "For the later guesses, use Play or Explore.",
    ),
  );
}

/**
 * @param {Tree} tree
 * @param {Mode} mode
 */
function drawSecondGuesses(tree, mode) {
  fill(byId("card-task"), "find its colours, play the word there");
  const groups = split(tree.opener, tree.answers);
  /** @type {CardEntry} */
  function entry(code) {
    const node = tree.root.next.get(code);
    const candidates = groups.get(code);
    const rows = [{ guess: tree.opener, code }];
    if (node && !isAsStrict(tree.mode, mode) && !keepsMode(mode, node, rows)) {
      return element("a", { class: "rescue", href: writeHash({ rows }) }, "ask Play");
    }
    return (
      node && [
        element("bdi", { class: candidates ? "word" : "rescue" }, cardWord(tree, code, node.guess)),
        " ",
        candidates && element("small", {}, number(candidates.length)),
      ]
    );
  }
  const items = [...tree.root.next.keys()].map((code) =>
    element("li", {}, codePicture(code), entry(code)),
  );
  fill(
    byId("card-entries"),
    tree.length <= LONGEST_IN_GRID && cardGrid(tree.opener, entry),
    element("ul", { class: "card-list" }, items),
  );
}

/**
 * On screen an avoided word is a masked link to its position. Paper has no links, so it shows.
 * @param {Tree} tree
 * @param {string} code
 * @param {string} word
 */
function cardWord(tree, code, word) {
  if (!tree.avoided.has(word)) return display(word);
  const href = writeHash({ rows: [{ guess: tree.opener, code }] });
  return [
    element("a", { class: "on-screen", href }, display(masked(word, tree.avoided))),
    element("span", { class: "on-paper" }, display(word)),
  ];
}

/**
 * A code with no word on it. Each tile shows its own sign, for printers without colour.
 * @param {string} code
 */
function codePicture(code) {
  const tiles = [...code].map((tile) =>
    element("span", { class: tile }, tile === "B" ? "·" : tile),
  );
  return element("span", { class: "code", role: "img", "aria-label": spokenCode(code) }, tiles);
}

/** @param {number} length */
function allCodes(length) {
  return Array.from({ length: 3 ** length }, (_, index) => numberCode(index, length));
}

/**
 * The first tiles run down the side, and the last across the top.
 * @param {string} opener
 * @param {CardEntry} entry
 */
function cardGrid(opener, entry) {
  const letters = tileLetters(opener);
  const down = Math.ceil(letters.length / 2);
  const tails = allCodes(letters.length - down);
  const spelled = (/** @type {string[]} */ part) =>
    element(
      "span",
      { class: "code spelled" },
      part.map((letter) => element("span", {}, letter)),
    );
  const top = tails.map((tail) =>
    element("th", { scope: "col" }, spelled(letters.slice(down)), codePicture(tail)),
  );
  const rows = allCodes(down).map((head) =>
    element(
      "tr",
      {},
      element("th", { scope: "row" }, codePicture(head)),
      tails.map((tail) => element("td", {}, isWin(head + tail) ? "solved" : entry(head + tail))),
    ),
  );
  const corner = element("th", { scope: "col" }, spelled(letters.slice(0, down)));
  return element(
    "table",
    { class: "card-grid" },
    element("thead", {}, element("tr", {}, corner, top)),
    element("tbody", {}, rows),
  );
}
