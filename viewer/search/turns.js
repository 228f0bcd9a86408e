// What a player could know at each turn of a game, as a task for the review's search.

import { InputError } from "../game/notation.js";
import { answerOf, isAsStrict, score } from "../game/rules.js";
import { follow, keepsMode, statistics } from "../game/tree.js";
import { gameFor } from "./thinker.js";

/**
 * @import { Tree } from "../game/catalogue.js"
 * @import { Mode, Row } from "../game/rules.js"
 * @import { ReviewTask, Turn } from "./review.js"
 *
 * @typedef {object} Played A game to review. It need not be over.
 * @property {Tree} tree The one that the player may have followed.
 * @property {Mode} mode
 * @property {Row[]} rows One at least.
 * @property {string | null} [answer] For a game that was not won, if it is known.
 */

/**
 * Throws an InputError if no word gives the game's colours.
 * @param {Played} played
 * @returns {ReviewTask}
 */
export function reviewTask(played) {
  const { tree, mode, rows } = played;
  // A tree from elsewhere may not list every word that its game accepts.
  const guesses = [...new Set([...tree.guesses, answerOf(played) ?? tree.opener])];
  const answers = new Set(tree.answers);
  let fitting = guesses;
  const turns = [turnAt(played, [], fitting, answers)];
  for (const [at, { guess, code }] of rows.entries()) {
    fitting = fitting.filter((word) => score(guess, word) === code);
    if (!fitting.length) throw new InputError("No accepted word gives these colours.");
    turns.push(turnAt(played, rows.slice(0, at + 1), fitting, answers));
  }
  const pooled = new Set([...tree.pool, ...answers]);
  const game = { ...gameFor(tree, mode), pool: guesses.filter((word) => pooled.has(word)) };
  return { game, guesses, turns, isThorough: false };
}

/**
 * A turn is judged on the answers that fit or, once none does, on all the words that fit.
 * @param {Played} played
 * @param {Row[]} rows
 * @param {string[]} fitting
 * @param {Set<string>} answers
 * @returns {Turn}
 */
function turnAt({ tree, mode }, rows, fitting, answers) {
  const candidates = fitting.filter((word) => answers.has(word));
  const areAnswers = candidates.length > 0;
  const words = areAnswers ? candidates : fitting;
  const left = tree.limit - rows.length;
  const turn = { rows, words, left, areAnswers, treeWord: null, byTree: null };
  const node = follow(tree.root, rows);
  if (!node || !(isAsStrict(tree.mode, mode) || keepsMode(mode, node, rows))) return turn;
  const { missing, average, worst } = statistics(node, words, tree.weights);
  const byTree = { word: node.guess, average, alwaysWins: worst <= left, isExact: true };
  return { ...turn, treeWord: node.guess, byTree: missing.length ? null : byTree };
}
