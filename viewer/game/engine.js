// What `export --to js` offers other programs. guesstree/render/page/module.py adds the tree.

import { normalise } from "./alphabet.js";
import { Catalogue } from "./catalogue.js";
import { score } from "./rules.js";
import { follow } from "./tree.js";

/** @import { PageData } from "./catalogue.js" */

/**
 * @param {PageData} data
 * @param {[string, string][]} spelled The words that are written otherwise than they are scored.
 */
export function engineOf(data, spelled) {
  const { root, length } = new Catalogue(data).first;
  const spellings = new Map(spelled);
  const codePattern = new RegExp(`^[BYG]{${length}}$`, "i");

  /** @param {string} word */
  function lettersOf(word) {
    const letters = normalise(word);
    if ([...letters].length === length) return letters;
    throw new RangeError(`A word must have ${length} letters, not ${JSON.stringify(word)}.`);
  }

  /** @param {[string, string]} pair */
  function rowOf([word, code]) {
    if (codePattern.test(code)) return { guess: normalise(word), code: code.toUpperCase() };
    throw new RangeError(`A code must be ${length} of B, Y and G, not ${JSON.stringify(code)}.`);
  }

  return {
    /** @param {[string, string][]} rows */
    next(rows = []) {
      const node = follow(root, rows.map(rowOf));
      return node && (spellings.get(node.guess) ?? node.guess);
    },
    /**
     * @param {string} guess
     * @param {string} answer
     */
    score: (guess, answer) => score(lettersOf(guess), lettersOf(answer)),
  };
}
