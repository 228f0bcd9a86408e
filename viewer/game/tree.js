// Following a game through a tree, and the tree's statistics.

import { ignoredHint, isWon, score } from "./rules.js";

/**
 * @import { Mode, Row } from "./rules.js"
 *
 * @typedef {{guess: string, readonly next: Map<string, TreeNode>}} TreeNode
 * @typedef {ReturnType<typeof statistics>} Statistics
 */

/**
 * The node that the rows lead to, or null if they leave the tree.
 * @param {TreeNode | null} root
 * @param {Row[]} rows
 */
export function follow(root, rows) {
  let node = root;
  for (const { guess, code } of rows) node = (node?.guess === guess && node.next.get(code)) || null;
  return node;
}

/**
 * The rows played when `word` is the answer. The last is a win if the tree finds it.
 * @param {TreeNode} root
 * @param {string} word
 */
export function gameOf(root, word) {
  /** @type {Row[]} */
  const rows = [];
  /** @type {TreeNode | undefined} */
  let node = root;
  while (node) {
    const code = score(node.guess, word);
    rows.push({ guess: node.guess, code });
    node = node.next.get(code);
  }
  return rows;
}

/**
 * How the words fare when play starts at `node`. `byLength[n]` lists those solved in n + 1.
 * The average counts each word by its weight, if any of them has one.
 * @param {TreeNode} node
 * @param {string[]} words
 * @param {Map<string, number> | null} weights
 */
export function statistics(node, words, weights = null) {
  /** @type {string[][]} */
  const byLength = [];
  /** @type {string[]} */
  const missing = [];
  for (const word of words) {
    const rows = gameOf(node, word);
    while (byLength.length < rows.length && isWon(rows)) byLength.push([]);
    (isWon(rows) ? byLength[rows.length - 1] : missing).push(word);
  }
  const solved = words.length - missing.length;
  const total = byLength.reduce((sum, group, index) => sum + group.length * (index + 1), 0);
  const masses = byLength.map((group) =>
    group.reduce((sum, word) => sum + (weights?.get(word) ?? 0), 0),
  );
  const mass = masses.reduce((sum, part) => sum + part, 0);
  const average = mass
    ? masses.reduce((sum, part, index) => sum + (part / mass) * (index + 1), 0)
    : total / (solved || 1);
  const isWeighted = mass > 0;
  return { byLength, missing, solved, total, average, isWeighted, worst: byLength.length };
}

/**
 * Whether the mode allows this node's guess and all below it, after these rows.
 * @param {Mode} mode
 * @param {TreeNode} node
 * @param {Row[]} rows
 * @returns {boolean}
 */
export function keepsMode(mode, { guess, next }, rows) {
  return (
    !ignoredHint(mode, guess, rows) &&
    [...next].every(([code, child]) => keepsMode(mode, child, [...rows, { guess, code }]))
  );
}
