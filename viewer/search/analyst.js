// The best guess at a position, as `guesstree best` finds it.

import { ignoredHint, split } from "../game/rules.js";
import { Scorer } from "./matrix.js";
import { Solver } from "./solver.js";

/**
 * @import { Mode, Row } from "../game/rules.js"
 *
 * @typedef {object} Game
 * @property {string[]} pool The words that may be guessed besides those that fit, in order.
 * @property {Set<string>} avoided
 * @property {Map<string, number> | null} weights
 * @property {Mode} mode
 * @property {number} limit
 *
 * @typedef {object} Place A position.
 * @property {Row[]} rows
 * @property {string[]} words Those that fit, in order.
 * @property {number} left The guesses that the limit still allows.
 *
 * @typedef {object} Choice
 * @property {string} word
 * @property {number} average The guesses from this one on, with the best play after it.
 * @property {boolean} alwaysWins If not, the average ignores the limit.
 * @property {boolean} isExact If not, only the most promising guesses were tried.
 */

/** Up to so many words, every guess is tried. */
export const EXACT_SIZE = 60;

export const NO_LIMIT = 50;

/** The most codes that an exact search holds. */
const MOST_CODES = 20_000_000;

/** Past so many codes, an estimate thins out the guesses that do not fit. */
const ESTIMATE_CODES = 3_000_000;

/** An estimate tries no further guess once it has looked at so many codes. */
const ESTIMATE_WORK = 12_000_000;

/** Above so many words, an estimate follows only the most promising guess in later positions. */
const LARGE_SIZE = 400;

export class Analyst {
  scorer = new Scorer();

  /**
   * @param {Game} game
   * @param {number} exactSize
   */
  constructor(game, exactSize = EXACT_SIZE) {
    this.game = game;
    this.exactSize = exactSize;
    const sum = [...(game.weights?.values() ?? [])].reduce((a, b) => a + b, 0);
    this.unitsPerWeight = 2 ** (36 - Math.ceil(Math.log2(sum)));
  }

  /**
   * A weight as a whole number, so that equal totals compare as equal. No word is neglected.
   * @param {string} word
   */
  units(word) {
    return Math.round((this.game.weights?.get(word) ?? 0) * this.unitsPerWeight) || 1;
  }

  /** @param {string[]} words */
  weight(words) {
    return words.reduce((sum, word) => sum + this.units(word), 0);
  }

  /** @param {Place} place */
  isExact({ words }) {
    const codes = words.length * (words.length + this.game.pool.length);
    return words.length <= this.exactSize && codes <= MOST_CODES;
  }

  /**
   * The best guess that always wins or, if none does, the best with no limit.
   * @param {Place} place
   * @returns {Choice}
   */
  best(place) {
    const search = this.rankedSearch(place);
    const sure = this.leader(place, search);
    const { word, total } =
      sure.total < Infinity ? sure : this.leader({ ...place, left: NO_LIMIT }, search);
    const average = total / this.weight(place.words);
    return { word, average, alwaysWins: sure.total < Infinity, isExact: this.isExact(place) };
  }

  /**
   * The least total, and its guess. Ties go to the smaller worst case, then to a word that fits,
   * then to the first.
   * @param {Place} place
   * @param {ReturnType<Analyst["rankedSearch"]>} search
   */
  leader(place, { solver, guesses, ranked }) {
    const top = solver.top(place.left);
    const mostWork = this.isExact(place) ? Infinity : solver.work + ESTIMATE_WORK;
    let total = Infinity;
    /** @type {number[]} */
    let tied = [];
    for (const { guess, floor } of ranked) {
      if (floor > total) break;
      const found = solver.totalWith(top, guess, total + 1);
      if (found < total) [total, tied] = [found, []];
      if (found === total && found < Infinity) tied.push(guess);
      if (solver.work > mostWork) break;
    }
    const order = (/** @type {number} */ guess) =>
      guess < solver.size ? place.words.indexOf(guesses[guess]) : guess;
    tied.sort((a, b) => order(a) - order(b));
    for (let left = 1; left < place.left && tied.length > 1; left++) {
      const found = tied.find(
        (guess) => solver.totalWith({ ...top, left }, guess, total + 1) <= total,
      );
      if (found !== undefined) tied = [found];
    }
    return { word: guesses[tied[0] ?? ranked[0].guess], total };
  }

  /**
   * The least total with `guess` next. The guess may be any word.
   * @param {Place} place
   * @param {string} guess
   * @param {(share: number) => void} onProgress
   */
  totalWith(place, guess, onProgress) {
    const isExact = this.isExact(place);
    let total = place.left < 1 ? Infinity : this.weight(place.words);
    let done = 0;
    for (const [code, words] of split(guess, place.words)) {
      if (words[0] === guess || total === Infinity) continue;
      const after = { rows: [...place.rows, { guess, code }], words, left: place.left - 1 };
      const { solver } = this.search(after, isExact);
      total += solver.total(solver.top(after.left), Infinity);
      done += words.length;
      onProgress(done / place.words.length);
    }
    return total;
  }

  /**
   * A search, with its first guesses in order. That order does not depend on the limit.
   * @param {Place} place
   */
  rankedSearch(place) {
    const { solver, guesses } = this.search(place, this.isExact(place));
    return { solver, guesses, ranked: solver.ranked(solver.top(place.left), Infinity) };
  }

  /**
   * @param {Place} place
   * @param {boolean} isExact
   */
  search({ rows, words }, isExact) {
    const { pool, avoided, mode } = this.game;
    const own = [...words].sort((a, b) => this.units(b) - this.units(a));
    const fits = new Set(words);
    const isOpen = (/** @type {string} */ word) =>
      !fits.has(word) && !avoided.has(word) && !ignoredHint(mode, word, rows);
    const probes = words.length > 2 ? pool.filter(isOpen) : [];
    const codes = own.length * (own.length + probes.length);
    const step = isExact ? 1 : Math.ceil((codes / ESTIMATE_CODES) ** 2);
    const guesses = [...own, ...probes.filter((_, at) => at % step === 0)];
    const solver = new Solver({
      guesses,
      weights: own.map((word) => this.units(word)),
      codes: this.scorer.codes(guesses, own),
      isAvoided: own.map((word) => avoided.has(word)),
      mode,
      width: isExact ? Infinity : words.length > LARGE_SIZE ? 1 : 3,
    });
    return { solver, guesses };
  }
}
