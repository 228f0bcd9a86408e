// Which guesses a mode allows inside the search, where words and guesses are numbers.
// A position is given by `path`, the guesses that led to it, and by any `word` that fits it.

import { occurrences, scoreLetters } from "../game/rules.js";
import { addTo } from "./matrix.js";

/**
 * @typedef {object} Referee
 * @property {(word: number, path: number[]) => number | string} key Positions with the same words
 *   and the same key allow the same guesses.
 * @property {(pool: number[], word: number, path: number[]) => number[]} legal
 */

/**
 * @param {import("../game/rules.js").Mode} mode
 * @param {string[]} guesses
 * @returns {Referee | null}
 */
export function refereeFor(mode, guesses) {
  if (mode === "normal") return null;
  return mode === "hard" ? new HardReferee(guesses) : ultraHardReferee(guesses);
}

/**
 * A guess is legal if it would have given every row the colours that it got.
 * @param {string[]} guesses
 * @returns {Referee}
 */
function ultraHardReferee(guesses) {
  const spelled = guesses.map((guess) => [...guess]);
  const code = (/** @type {number} */ guess, /** @type {number} */ word) =>
    scoreLetters(spelled[guess], spelled[word]);
  return {
    key: (_, path) => path.join(),
    legal: (pool, word, path) =>
      path.reduce((fitting, guess) => {
        const shown = code(guess, word);
        return fitting.filter((other) => code(guess, other) === shown);
      }, pool),
  };
}

/**
 * The hints that each guess would get from a word, as two bits for each letter of the word: one if
 * it is green, and one if it is shown. Hard mode allows a guess that has the bits of all before it.
 */
class HardReferee {
  /** Many words have a letter in the same place, and share its bits. @type {Map<string, Int32Array>} */
  shares = new Map();
  /** @type {Int32Array[]} */
  hints = [];

  /** @param {string[]} guesses */
  constructor(guesses) {
    this.guesses = guesses.map((guess) => [...guess]);
  }

  /** @type {Referee["key"]} */
  key(word, path) {
    const hints = this.from(word);
    return path.reduce((needed, guess) => needed | hints[guess], 0);
  }

  /** @type {Referee["legal"]} */
  legal(pool, word, path) {
    const [hints, needed] = [this.from(word), Number(this.key(word, path))];
    if (!needed) return pool;
    const legal = [];
    for (let at = 0; at < pool.length; at++) {
      if ((hints[pool[at]] & needed) === needed) legal.push(pool[at]);
    }
    return legal;
  }

  /** @param {number} word Its number among the guesses. */
  from(word) {
    if (this.hints[word]) return this.hints[word];
    const letters = this.guesses[word];
    const hints = new Int32Array(this.guesses.length);
    for (const [place, letter] of letters.entries()) {
      addTo(hints, this.share(letter, place, occurrences(letter, letters.slice(0, place + 1))));
    }
    this.hints[word] = hints;
    return hints;
  }

  /**
   * @param {string} letter
   * @param {number} place
   * @param {number} copy Which of the word's copies of the letter this is, from 1.
   */
  share(letter, place, copy) {
    const key = `${letter} ${place} ${copy}`;
    const bits = (/** @type {string[]} */ guess) =>
      (2 * Number(guess[place] === letter) + Number(occurrences(letter, guess) >= copy)) <<
      (2 * place);
    const share = this.shares.get(key) ?? new Int32Array(this.guesses.map(bits));
    this.shares.set(key, share);
    return share;
  }
}
