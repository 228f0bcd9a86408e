// The branches of a tree, drawn as they are opened or looked up by their colours.

import { writeHash } from "../game/address.js";
import { isCode, readTiles } from "../game/notation.js";
import { isWin, split } from "../game/rules.js";
import { count, element, longList, masked, onDemand, quiet, wordText } from "./parts.js";
import { tilePicture } from "./tiles.js";

/**
 * @import { Tree } from "../game/catalogue.js"
 * @import { Row } from "../game/rules.js"
 * @import { TreeNode } from "../game/tree.js"
 * @import { Child } from "./parts.js"
 *
 * @typedef {{node: TreeNode, rows: Row[], candidates: string[], others: string[]}} Branch
 */

/**
 * The branches whose colours begin as typed. A whole code opens its branch, and more go on in it.
 * @param {Tree} tree
 * @param {string} typed
 * @param {Set<string>} hidden
 */
export function branchesFound(tree, typed, hidden) {
  const tiles = readTiles(withoutBreaks(typed, tree.length));
  if (!tiles.every(Boolean)) return quiet("Type colours as B, Y and G, as in the key below.");
  const top = { node: tree.root, rows: [], candidates: tree.answers, others: tree.others };
  return branchList(top, tiles.join(""), hidden);
}

/**
 * The colours without the marks between rows. A dot is grey, unless every dot follows a whole row.
 * @param {string} typed
 * @param {number} length
 */
function withoutBreaks(typed, length) {
  const rows = typed.split(/[.,/]/);
  const areWhole = rows.slice(0, -1).every((row) => isCode(row, length));
  return areWhole ? rows.join("") : typed.replace(/[,/]/g, "");
}

/**
 * @param {Row} row
 * @param {Set<string>} hidden
 */
export function maskedRow({ guess, code }, hidden) {
  return { guess: masked(guess, hidden), code };
}

/**
 * @param {Row[]} rows
 * @param {Child} text
 */
export function playLink(rows, text) {
  return element("a", { href: writeHash({ rows }) }, text);
}

/**
 * First the branches that hold answers, then those for other words, folded.
 * @param {Branch} parent
 * @param {string} wanted
 * @param {Set<string>} hidden
 * @returns {Child}
 */
function branchList({ node: { guess, next }, rows, candidates, others }, wanted, hidden) {
  const [answerGroups, otherGroups] = [split(guess, candidates), split(guess, others)];
  const { length } = [...guess];
  const start = wanted.slice(0, length);
  const found = [...next]
    .filter(([code]) => code.startsWith(start))
    .map(([code, node]) => ({
      node,
      rows: [...rows, { guess, code }],
      candidates: answerGroups.get(code) ?? [],
      others: otherGroups.get(code) ?? [],
    }));
  if (!found.length) return quiet(isWin(start) ? "That is a win." : "No branch has these colours.");
  const rest = start.length === length ? wanted.slice(length) : null;
  const list = (/** @type {Branch[]} */ branches) =>
    longList("branches", branches, (branch) => branchLine(branch, rest, hidden), 200);
  const main = found.filter((branch) => branch.candidates.length);
  const rescue = found.filter((branch) => !branch.candidates.length);
  if (wanted || !main.length || !rescue.length) return list(found);
  const summary = `${count(rescue.length, "more branch", "more branches")}, for words off the answer list`;
  return [list(main), onDemand(summary, () => list(rescue))];
}

/**
 * A leaf is a link into Play. Any other branch opens, at once if colours are `wanted` in it.
 * @param {Branch} branch
 * @param {string | null} wanted
 * @param {Set<string>} hidden
 */
function branchLine(branch, wanted, hidden) {
  const { node, rows, candidates, others } = branch;
  const size = candidates.length
    ? count(candidates.length, "answer")
    : count(others.length, "other word");
  const line = [
    tilePicture(maskedRow(rows[rows.length - 1], hidden), "tiny"),
    wordText(masked(node.guess, hidden)),
    element("span", { class: "quiet" }, size),
  ];
  if (!node.next.size) return element("a", { class: "leaf", href: writeHash({ rows }) }, line);
  const details = onDemand(line, () => [
    playLink(rows, "Play from here"),
    branchList(branch, wanted ?? "", hidden),
  ]);
  details.open = wanted !== null;
  return details;
}
