// What the rows so far have shown. The twin of guesstree/library/advice.py.
// Candidates are the answers that fit every row; others are the other accepted words that fit.

import { isAsStrict, isWon, score, split, TILES } from "./rules.js";
import { follow, keepsMode, statistics } from "./tree.js";

/**
 * @import { Tree } from "./catalogue.js"
 * @import { Mode, Row } from "./rules.js"
 * @import { TreeNode } from "./tree.js"
 *
 * @typedef {{candidates: string[], others: string[]}} Fitting
 * @typedef {ReturnType<typeof stepAfter>} Step
 * @typedef {ReturnType<typeof advise>} Advice
 * @typedef {{row: number, tile: number, code: string, candidates: string[]}} Slip
 */

/**
 * The state of a game. Off the tree `node` is null. A tree for a looser mode is followed
 * only where all the rest of it is legal.
 * @param {Tree} tree
 * @param {Row[]} rows
 * @param {Mode} mode
 */
export function advise(tree, rows, mode) {
  /** @type {Fitting & {node: TreeNode | null}} */
  let now = { candidates: tree.answers, others: tree.others, node: tree.root };
  const steps = rows.map((row, at) => {
    const played = rows.slice(0, at + 1);
    const node = follow(tree.root, played);
    const isLegal = isAsStrict(tree.mode, mode) || (node !== null && keepsMode(mode, node, played));
    const step = stepAfter(now, row, isLegal ? node : null, tree.weights);
    now = step;
    return step;
  });
  const fits = wordsAhead(now).length > 0;
  const solved = fits && isWon(rows);
  return {
    candidates: now.candidates,
    others: now.others,
    node: fits ? now.node : null,
    steps,
    fits,
    solved,
    guessesLeft: Math.max(tree.limit - rows.length, 0),
    slips: solved || now.candidates.length ? [] : slipsIn(tree.answers, rows),
  };
}

/**
 * The words that the next guess is chosen for: the candidates, or else the others.
 * @param {Fitting} fitting
 */
export function wordsAhead({ candidates, others }) {
  return candidates.length ? candidates : others;
}

/** Each list's last split. @type {WeakMap<string[], {guess: string, groups: Map<string, string[]>}>} */
const lastSplits = new WeakMap();

/**
 * As `split`. Every new row replays those before it, so their splits are kept.
 * @param {string} guess
 * @param {string[]} words
 */
function keptSplit(guess, words) {
  const last = lastSplits.get(words);
  const kept = last?.guess === guess ? last : { guess, groups: split(guess, words) };
  lastSplits.set(words, kept);
  return kept.groups;
}

/**
 * What one row leaves. Its bits are over the candidates while any remain after it, and otherwise
 * over all the accepted words that fitted before it. `ahead` is how the tree fares from here.
 * @param {Fitting} before
 * @param {Row} row
 * @param {TreeNode | null} node
 * @param {Map<string, number> | null} weights
 */
function stepAfter(before, row, node, weights) {
  const answerGroups = keptSplit(row.guess, before.candidates);
  const otherGroups = keptSplit(row.guess, before.others);
  const candidates = answerGroups.get(row.code) ?? [];
  const others = otherGroups.get(row.code) ?? [];
  /** @type {Map<string, number>} */
  const sizes = new Map();
  for (const [code, group] of [...answerGroups, ...(candidates.length ? [] : otherGroups)]) {
    sizes.set(code, (sizes.get(code) ?? 0) + group.length);
  }
  const total = before.candidates.length + (candidates.length ? 0 : before.others.length);
  const size = sizes.get(row.code);
  const ahead = node && statistics(node, wordsAhead({ candidates, others }), weights);
  return {
    ...row,
    candidates,
    others,
    node,
    bits: size ? Math.log2(total / size) : null,
    expectedBits: [...sizes.values()].reduce(
      (sum, n) => sum + (n / total) * Math.log2(total / n),
      0,
    ),
    ahead: ahead?.solved ? ahead : null,
  };
}

/**
 * Every change of one tile after which answers fit all rows. Most answers first, then the latest
 * row, the leftmost tile, and B, Y, G.
 * @param {string[]} answers
 * @param {Row[]} rows
 */
function slipsIn(answers, rows) {
  /** @type {Map<string, Slip>} */
  const slips = new Map();
  for (const answer of answers) {
    const change = onlyChange(answer, rows);
    if (!change) continue;
    const key = `${change.row} ${change.code}`;
    if (!slips.get(key)?.candidates.push(answer))
      slips.set(key, { ...change, candidates: [answer] });
  }
  const colour = (/** @type {Slip} */ slip) => TILES.indexOf(slip.code[slip.tile]);
  return [...slips.values()].sort(
    (a, b) =>
      b.candidates.length - a.candidates.length ||
      b.row - a.row ||
      a.tile - b.tile ||
      colour(a) - colour(b),
  );
}

/**
 * The tile in which the rows differ from what `answer` would give, if there is just one.
 * @param {string} answer
 * @param {Row[]} rows
 */
function onlyChange(answer, rows) {
  let change = null;
  for (const [row, entered] of rows.entries()) {
    const code = score(entered.guess, answer);
    for (let tile = 0; tile < code.length; tile++) {
      if (code[tile] === entered.code[tile]) continue;
      if (change) return null;
      change = { row, tile, code };
    }
  }
  return change;
}

/**
 * Off the tree, the words to search for. An avoided word waits until no other kind fits, so if all
 * the candidates are avoided, every word that fits counts.
 * @param {Tree} tree
 * @param {Fitting} fitting
 */
export function wordsToFind(tree, fitting) {
  const mustWait = wordsAhead(fitting).every((word) => tree.avoided.has(word));
  return mustWait ? [...fitting.candidates, ...fitting.others] : wordsAhead(fitting);
}

/**
 * Only a word that fits can win: the first answer, else another word, else an avoided one.
 * @param {Tree} tree
 * @param {Fitting} fitting
 */
export function lastGuess(tree, { candidates, others }) {
  const fitting = [...candidates, ...others];
  return fitting.find((word) => !tree.avoided.has(word)) ?? fitting[0];
}

/**
 * The words that the tree, from this position, solves only after the limit.
 * @param {Advice} advice
 * @param {string[]} words
 */
export function lateWords({ node, guessesLeft }, words) {
  return node ? statistics(node, words).byLength.slice(guessesLeft).flat() : [];
}
