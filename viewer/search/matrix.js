// The codes of many guesses against many words.

import { scoreLetters } from "../game/rules.js";

/**
 * The tiles of one letter depend on where that letter stands in the guess and on nothing else in
 * it. So a code's number is a sum of one share for each letter, and the few hundred distinct
 * shares are worked out once for all guesses.
 */
export class Scorer {
  /** Guesses that are blank but for one letter. @type {(string | null)[][]} */
  blanks = [];
  /** @type {Map<string, number>} */
  blankNumbers = new Map();
  /** For each guess met so far, the numbers of its blanks. @type {Map<string, number[]>} */
  parts = new Map();

  /**
   * A row of codes for each guess, with a column for each word. Two codes are added at a time.
   * @param {string[]} guesses
   * @param {string[]} words
   */
  codes(guesses, words) {
    const spelled = words.map((word) => [...word]);
    const sum = new Int32Array(Math.ceil(words.length / 2));
    const row = new Uint16Array(sum.buffer, 0, words.length);
    const codes = new Uint16Array(guesses.length * words.length);
    /** @type {Int32Array[]} */
    const shares = [];
    for (const [number, guess] of guesses.entries()) {
      sum.fill(0);
      for (const part of this.partsOf(guess)) {
        shares[part] ??= sharesOf(this.blanks[part], spelled);
        addTo(sum, shares[part]);
      }
      codes.set(row, number * words.length);
    }
    return codes;
  }

  /** @param {string} guess */
  partsOf(guess) {
    let parts = this.parts.get(guess);
    if (parts) return parts;
    const letters = [...guess];
    parts = [...new Set(letters)].map((letter) => {
      const blank = letters.map((other) => (other === letter ? letter : null));
      const key = blank.join(" ");
      const number = this.blankNumbers.get(key) ?? this.blanks.push(blank) - 1;
      this.blankNumbers.set(key, number);
      return number;
    });
    this.parts.set(guess, parts);
    return parts;
  }
}

/**
 * The codes of a guess that is blank but for one letter, two to a number.
 * @param {(string | null)[]} blank
 * @param {string[][]} words
 */
function sharesOf(blank, words) {
  const letter = blank.find(Boolean) ?? "";
  const codes = new Uint16Array(2 * Math.ceil(words.length / 2));
  for (let at = 0; at < words.length; at++) {
    if (words[at].includes(letter)) codes[at] = scoreLetters(blank, words[at]);
  }
  return new Int32Array(codes.buffer);
}

/**
 * @param {Int32Array} sum
 * @param {Int32Array} share
 */
export function addTo(sum, share) {
  for (let at = 0; at < sum.length; at++) sum[at] += share[at];
}
