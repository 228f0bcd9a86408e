// The least total from one position, by the branch and bound of docs/algorithms.md.
// A total counts each word's guesses times its weight. Infinity says that a word would be lost.
// A result below its cut-off is exact, and any other is a lower bound.

import { refereeFor } from "./referees.js";

/**
 * @typedef {object} Spot A position at or below the solver's own.
 * @property {number[]} words The heaviest first. A word has the same number as a guess.
 * @property {number} weight
 * @property {number} left The guesses that the limit still allows.
 * @property {number[]} path The guesses that led here.
 * @property {number[]} pool The guesses that were worth trying in the position before.
 *
 * @typedef {object} Known What is known of a spot's total.
 * @property {number} bound
 * @property {boolean} isExact
 * @property {number} guess The guess with the most merit, or -1 until the spot is scanned.
 */

/** After so many tries, it pays to drop the guesses that split a spot as an earlier one does. */
const TRIES_BEFORE_THINNING = 12;

/** However narrow the search, it tries so many guesses before it gives a word up as lost. */
const TRIES_FOR_A_WIN = 3;

export class Solver {
  /** @type {Map<string, Known>} */
  table = new Map();
  stamp = 0;
  /** The codes looked at so far. */
  work = 0;

  /**
   * @param {object} question
   * @param {string[]} question.guesses The words that fit, the heaviest first; then the pool.
   * @param {number[]} question.weights Whole numbers, one for each word that fits.
   * @param {Uint16Array} question.codes As `Scorer.codes` gives them.
   * @param {boolean[]} question.isAvoided For each word that fits.
   * @param {import("../game/rules.js").Mode} question.mode
   * @param {number} question.width How many guesses to try in each spot.
   */
  constructor({ guesses, weights, codes, isAvoided, mode, width }) {
    this.size = weights.length;
    this.weights = Float64Array.from(weights);
    this.codes = codes;
    this.isAvoided = isAvoided;
    this.width = width;
    this.referee = refereeFor(mode, guesses);
    this.seen = new Int32Array(3 ** [...guesses[0]].length);
    this.labels = new Int32Array(this.seen.length);
    this.pool = [...guesses.keys()].filter((guess) => !isAvoided[guess]);
  }

  /**
   * @param {number} left
   * @returns {Spot}
   */
  top(left) {
    return this.spotOf([...this.weights.keys()], left, [], this.pool);
  }

  /**
   * @param {Spot} spot
   * @param {number} cutoff
   * @returns {number}
   */
  total(spot, cutoff, known = this.known(spot)) {
    this.scan(spot, known);
    if (known.isExact || known.bound >= cutoff) return known.bound;
    const legal = { ...spot, pool: this.legal(spot) };
    let best = Math.min(cutoff, this.totalWith(legal, known.guess, cutoff));
    const width = best < Infinity ? this.width : Math.max(this.width, TRIES_FOR_A_WIN);
    const ranked = best > known.bound && width > 1 ? this.ranked(legal, best) : [];
    let tries = 0;
    /** @type {Set<number> | null} */
    let distinct = null;
    for (const { guess, floor } of ranked) {
      if (floor >= best || best <= known.bound || tries >= width) break;
      if (distinct && guess >= this.size && !distinct.has(guess)) continue;
      if (++tries === TRIES_BEFORE_THINNING && !this.referee) {
        legal.pool = this.thinned(legal);
        distinct = new Set(legal.pool);
      }
      if (guess !== known.guess) best = Math.min(best, this.totalWith(legal, guess, best));
    }
    known.bound = best;
    known.isExact = best < cutoff;
    return best;
  }

  /**
   * The total with `guess` next. The groups' bounds are tightened first, the largest group first.
   * @param {Spot} spot
   * @param {number} guess
   * @param {number} cutoff
   */
  totalWith(spot, guess, cutoff) {
    if (spot.left < 1) return Infinity;
    const groups = this.groups(spot, guess);
    if (groups[0]?.words.length === spot.words.length) return Infinity;
    const knowns = groups.map((group) => this.known(group));
    let total = knowns.reduce((sum, known) => sum + known.bound, spot.weight);
    for (const isScan of [true, false]) {
      for (let at = 0; at < groups.length; at++) {
        if (total >= cutoff) return total;
        const rest = total - knowns[at].bound;
        if (isScan) this.scan(groups[at], knowns[at]);
        else this.total(groups[at], cutoff - rest, knowns[at]);
        total = rest + knowns[at].bound;
      }
    }
    return total;
  }

  /**
   * The guesses whose floor is below the cut-off, the lowest first.
   * @param {Spot} spot
   * @param {number} cutoff
   */
  ranked(spot, cutoff) {
    const found = [];
    const own = this.ownGuesses(spot);
    const isOwn = new Set(own);
    for (const guess of [...own, ...spot.pool.filter((other) => !isOwn.has(other))]) {
      const base = 2 * spot.weight - (isOwn.has(guess) ? this.weights[guess] : 0);
      const floor = base + this.overlap(spot.words, guess, cutoff - base);
      if (floor < cutoff) found.push({ guess, floor });
    }
    return found.sort((a, b) => a.floor - b.floor);
  }

  /**
   * The table's entry. A new one has the bound that only the heaviest word can be hit at once.
   * @param {Spot} spot
   * @returns {Known}
   */
  known(spot) {
    const { words, left } = spot;
    if (left < Math.min(words.length, 2)) return { bound: Infinity, isExact: true, guess: -1 };
    const first = this.isAvoided[words[0]] ? this.ownGuesses(spot)[0] : words[0];
    const bound = 2 * spot.weight - this.weights[first];
    if (words.length <= 2) return { bound, isExact: true, guess: -1 };
    const key = `${Math.min(left, words.length)} ${this.referee?.key(words[0], spot.path)} ${words}`;
    const known = this.table.get(key) ?? { bound, isExact: false, guess: -1 };
    this.table.set(key, known);
    return known;
  }

  /**
   * Raise the bound to the lowest floor of any guess.
   * @param {Spot} spot
   * @param {Known} known
   */
  scan(spot, known) {
    if (known.isExact || known.guess >= 0) return;
    const { words, weight } = spot;
    const mustTellApart = spot.left === 2;
    let lowest = Infinity; // of the floors, less twice the weight
    for (const word of this.ownGuesses(spot)) {
      const overlap = this.overlap(words, word, Infinity);
      if (overlap - this.weights[word] >= lowest || (overlap && mustTellApart)) continue;
      lowest = overlap - this.weights[word];
      known.guess = word;
    }
    const legal = lowest > 0 ? this.legal(spot) : [];
    for (let at = 0; at < legal.length && lowest > 0; at++) {
      const enough = mustTellApart ? 1 : lowest;
      const overlap = this.overlap(words, legal[at], enough);
      if (overlap >= enough) continue;
      lowest = overlap;
      known.guess = legal[at];
    }
    known.bound = 2 * weight + lowest;
    known.isExact = mustTellApart;
  }

  /**
   * The weight of the words that share a code with a heavier one. It stops at `enough`.
   * @param {number[]} words
   * @param {number} guess
   * @param {number} enough
   */
  overlap(words, guess, enough) {
    const { codes, seen, weights } = this;
    const row = guess * this.size;
    this.stamp = (this.stamp + 1) | 0;
    const { stamp } = this;
    let overlap = 0;
    let at = 0;
    for (; at < words.length && overlap < enough; at++) {
      const code = codes[row + words[at]];
      if (seen[code] === stamp) overlap += weights[words[at]];
      else seen[code] = stamp;
    }
    this.work += at;
    return overlap;
  }

  /**
   * The spots that a guess leads to, the largest first.
   * @param {Spot} spot
   * @param {number} guess
   */
  groups(spot, guess) {
    /** @type {number[][]} */
    const groups = [];
    const others = spot.words.filter((word) => word !== guess);
    this.labelled(others, guess).forEach((label, at) => {
      if (label === groups.length) groups.push([others[at]]);
      else groups[label].push(others[at]);
    });
    const path = [...spot.path, guess];
    groups.sort((a, b) => b.length - a.length);
    return groups.map((words) => this.spotOf(words, spot.left - 1, path, spot.pool));
  }

  /**
   * For each word, the number of its code, with the codes numbered as they first occur.
   * @param {number[]} words
   * @param {number} guess
   */
  labelled(words, guess) {
    this.stamp = (this.stamp + 1) | 0;
    let next = 0;
    return words.map((word) => {
      const code = this.codes[guess * this.size + word];
      if (this.seen[code] !== this.stamp) this.labels[code] = next++;
      this.seen[code] = this.stamp;
      return this.labels[code];
    });
  }

  /**
   * One guess for each way of splitting the spot. In hard mode their hints might differ.
   * @param {Spot} spot
   */
  thinned(spot) {
    const splits = new Set();
    return spot.pool.filter((guess) => {
      const key = this.labelled(spot.words, guess).join();
      return !splits.has(key) && splits.add(key);
    });
  }

  /**
   * The spot's words that may be played: an avoided one only if all are avoided.
   * @param {Spot} spot
   */
  ownGuesses({ words }) {
    const free = words.filter((word) => !this.isAvoided[word]);
    return free.length ? free : words;
  }

  /** @param {Spot} spot */
  legal({ pool, words, path }) {
    if (!this.referee || !path.length) return pool;
    this.work += pool.length;
    return this.referee.legal(pool, words[0], path);
  }

  /**
   * @param {number[]} words
   * @param {number} left
   * @param {number[]} path
   * @param {number[]} pool
   * @returns {Spot}
   */
  spotOf(words, left, path, pool) {
    const weight = words.reduce((sum, word) => sum + this.weights[word], 0);
    return { words, weight, left, path, pool };
  }
}
