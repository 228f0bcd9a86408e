// The review of a game. The twin of guesstree/solver/total/review.py.

import { isWon } from "../game/rules.js";
import { Analyst, EXACT_SIZE, NO_LIMIT } from "./analyst.js";

/**
 * @import { Row } from "../game/rules.js"
 * @import { Choice, Game, Place } from "./analyst.js"
 *
 * @typedef {object} Knowledge What a player knows before a guess, besides the position.
 * @property {boolean} areAnswers False once no answer fits: the words are then the other ones.
 * @property {string | null} treeWord The tree's guess, if the player has followed it so far.
 * @property {Choice | null} byTree How following the tree goes on, if it finds every word.
 *
 * @typedef {Place & Knowledge} Turn
 *
 * @typedef {object} ReviewTask
 * @property {Game} game Its pool has the answers too.
 * @property {string[]} guesses Every word, in the order that breaks ties.
 * @property {Turn[]} turns One before each row, and one after the last.
 * @property {boolean} isThorough Whether large positions are searched exactly too.
 *
 * @typedef {object} ReviewedRow As in guesstree/model/results/analysis.py, which explains them.
 * @property {string} guess
 * @property {string} code
 * @property {number} candidates
 * @property {boolean} areAnswers
 * @property {string | null} best
 * @property {boolean} isFromTree
 * @property {number} average
 * @property {number} givenAway
 * @property {boolean} couldAlwaysWin
 * @property {boolean} alwaysWins
 * @property {boolean} isExact If not, the best word and the figures are estimates.
 *
 * @typedef {object} Review The view works out each row's luck, from the figures that it shows.
 * @property {ReviewedRow[]} rows
 * @property {{average: number, isExact: boolean}} toGo What is left after the last row.
 */

/**
 * @param {ReviewTask} task
 * @param {(row: number, share: number) => void} onProgress
 * @returns {Review}
 */
export function reviewOf({ game, guesses, turns, isThorough }, onProgress) {
  const exactSize = isThorough ? Infinity : EXACT_SIZE;
  const forAnswers = new Analyst(game, exactSize);
  const analystFor = (/** @type {Turn} */ { areAnswers, words }) => {
    if (areAnswers) return forAnswers;
    const pooled = new Set([...game.pool, ...words]);
    const pool = guesses.filter((word) => pooled.has(word));
    return new Analyst({ ...game, pool, weights: null }, exactSize);
  };
  const last = turns[turns.length - 1];
  const rows = last.rows.map((row, at) =>
    judged(analystFor(turns[at]), turns[at], row, (share) => onProgress(at, share)),
  );
  if (isWon(last.rows)) return { rows, toGo: { average: 0, isExact: true } };
  return { rows, toGo: last.byTree ?? bestWord(analystFor(last), last) };
}

/**
 * The opener and the tree's words are never charged.
 * @param {Analyst} analyst
 * @param {Turn} turn
 * @param {Row} row
 * @param {(share: number) => void} onProgress
 * @returns {ReviewedRow}
 */
function judged(analyst, turn, { guess, code }, onProgress) {
  const isOpener = !turn.rows.length;
  const isFromTree = turn.treeWord === guess;
  const played = (isFromTree && turn.byTree) || outlook(analyst, turn, guess, onProgress);
  const best = isOpener || isFromTree ? played : bestWord(analyst, turn, played);
  return {
    guess,
    code,
    candidates: turn.words.length,
    areAnswers: turn.areAnswers,
    best: isOpener ? null : best.word,
    isFromTree,
    average: played.average,
    givenAway: Math.max(played.average - best.average, 0),
    couldAlwaysWin: best.alwaysWins,
    alwaysWins: played.alwaysWins,
    isExact: played.isExact,
  };
}

/**
 * With the best play after the word: within the limit if that can be, else to the end.
 * @param {Analyst} analyst
 * @param {Place} place
 * @param {string} word
 * @param {(share: number) => void} onProgress
 * @returns {Choice}
 */
function outlook(analyst, place, word, onProgress = () => {}) {
  let total = analyst.totalWith(place, word, onProgress);
  const alwaysWins = total < Infinity;
  if (!alwaysWins) total = analyst.totalWith({ ...place, left: NO_LIMIT }, word, onProgress);
  const average = total / analyst.weight(place.words);
  return { word, average, alwaysWins, isExact: analyst.isExact(place) };
}

/**
 * The best word, or the one played if that is as good. A certain win comes before a low average.
 * The best last guess is the likeliest word.
 * @param {Analyst} analyst
 * @param {Place} place
 * @param {Choice} [played]
 */
function bestWord(analyst, place, played) {
  if (place.left === 1) return outlook(analyst, place, likeliest(analyst, place, played?.word));
  const best = analyst.best(place);
  if (!played) return best;
  const isAsGood =
    played.alwaysWins === best.alwaysWins ? played.average <= best.average : played.alwaysWins;
  return isAsGood || played.word === best.word ? played : best;
}

/**
 * The likeliest word that fits, which is the one played if that is as likely.
 * @param {Analyst} analyst
 * @param {Place} place
 * @param {string} [played]
 */
function likeliest(analyst, { words }, played) {
  const free = words.filter((word) => !analyst.game.avoided.has(word));
  const choices = [...words.filter((word) => word === played), ...(free.length ? free : words)];
  return choices.reduce((best, word) => (analyst.units(word) > analyst.units(best) ? word : best));
}
