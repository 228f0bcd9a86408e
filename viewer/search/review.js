// The review of a game. The twin of `reviewed_rows` in guesstree/solver/total/analysis.py.

import { isWon, split } from "../game/rules.js";
import { NO_LIMIT } from "./analyst.js";

/**
 * @import { Row } from "../game/rules.js"
 * @import { Analyst, Place } from "./analyst.js"
 *
 * @typedef {object} ReviewedRow V is the least average from its position, and Q with its guess.
 * @property {string} guess
 * @property {string} code
 * @property {number} candidates The answers that fitted before the guess.
 * @property {string | null} best Null for the opener, which is not judged.
 * @property {number} givenAway Q - V.
 * @property {number} luck Q - 1, less the V that the colours left.
 * @property {boolean} couldAlwaysWin
 * @property {boolean} alwaysWins If not, V and Q ignore the limit.
 * @property {boolean} isExact
 *
 * @typedef {{par: number, rows: ReviewedRow[], toGo: number}} Review
 */

/**
 * @param {Analyst} analyst
 * @param {string[]} answers
 * @param {Row[]} rows
 * @param {(row: number, share: number) => void} onProgress
 * @returns {Review}
 */
export function reviewOf(analyst, answers, rows, onProgress) {
  /** @type {Place} */
  let place = { rows: [], words: answers, left: analyst.game.limit };
  const judged = rows.map((row, at) => {
    const found = judge(analyst, place, row.guess, (share) => onProgress(at, share));
    const words = split(row.guess, place.words).get(row.code) ?? [];
    place = { rows: [...place.rows, row], words, left: place.left - 1 };
    return { ...row, ...found };
  });
  const toGo = isWon(rows) ? 0 : analyst.best(place).average;
  return {
    par: judged[0].average,
    rows: judged.map(({ average, least, ...row }, at) => ({
      ...row,
      givenAway: average - least,
      luck: average - 1 - (judged[at + 1]?.least ?? toGo),
    })),
    toGo,
  };
}

/**
 * @param {Analyst} analyst
 * @param {Place} place
 * @param {string} guess
 * @param {(share: number) => void} onProgress
 */
function judge(analyst, place, guess, onProgress) {
  const unlimited = { ...place, left: NO_LIMIT };
  const sure = analyst.totalWith(place, guess, onProgress);
  const alwaysWins = sure < Infinity;
  const total = alwaysWins ? sure : analyst.totalWith(unlimited, guess, onProgress);
  const weight = analyst.weight(place.words);
  const average = total / weight;
  const isExact = analyst.isExact(place);
  const facts = { candidates: place.words.length, average, alwaysWins, isExact };
  if (!place.rows.length)
    return { ...facts, least: average, best: null, couldAlwaysWin: alwaysWins };

  const search = analyst.rankedSearch(place);
  const limited = analyst.leader(place, search);
  const leader = alwaysWins ? limited : analyst.leader(unlimited, search);
  const couldAlwaysWin = alwaysWins || limited.total < Infinity;
  let best = guess;
  if (place.left === 1) best = likeliest(analyst, place.words, guess);
  else if (couldAlwaysWin && !alwaysWins) best = limited.word;
  else if (leader.total < total) best = leader.word;
  return { ...facts, least: Math.min(leader.total, total) / weight, best, couldAlwaysWin };
}

/**
 * The best last guess, which is the one played if that is as good.
 * @param {Analyst} analyst
 * @param {string[]} words
 * @param {string} played
 */
function likeliest(analyst, words, played) {
  const free = words.filter((word) => !analyst.game.avoided.has(word));
  const choices = [...(words.includes(played) ? [played] : []), ...(free.length ? free : words)];
  return choices.reduce((best, word) => (analyst.units(word) > analyst.units(best) ? word : best));
}
