// The page's trees, read from the JSON that guesstree/render/page/data.py writes.

import { useAlphabet } from "./alphabet.js";
import { unpack } from "./packing.js";
import { GAME_GUESSES, isAsStrict, MODES } from "./rules.js";

/**
 * @import { Position } from "./address.js"
 * @import { Alphabet } from "./alphabet.js"
 * @import { Mode } from "./rules.js"
 * @import { TreeNode } from "./tree.js"
 *
 * @typedef {object} Entry What is known of a tree before it is unpacked.
 * @property {string} opener
 * @property {Mode} mode
 * @property {number} limit
 * @property {string} promise
 * @property {number} average
 * @property {number} lostAnswers
 * @property {number} lostOthers
 * @property {string} [protects] What to call the answers and the protected words, if a list gave them.
 * @property {boolean} isOptimal
 * @property {boolean} isBestOpener
 * @property {string} [checked] What a certificate was found to prove when the page was made.
 *
 * @typedef {object} Lists
 * @property {number} length
 * @property {string[]} guesses
 * @property {boolean} listsAllWords If not, the game accepts words that the page does not know.
 * @property {string[]} answers The likeliest first, as in every list of candidates.
 * @property {string[]} others The other accepted words, with those of the pool first.
 * @property {Map<string, number> | null} weights
 * @property {string[]} pool The words to suggest off the tree.
 * @property {Set<string>} avoided
 * @property {Set<string>} used The answers that the game has had before.
 * @property {string | null} historyDay The last day whose answer is among those.
 * @property {string[]} guarded The other words that a list told the tree to protect.
 *
 * @typedef {Entry & Lists & {root: TreeNode}} Tree
 *
 * @typedef {{levels: number[], of: number[]}} Weights For each answer, the number of its level.
 *
 * @typedef {object} PageData
 * @property {string} words
 * @property {string} kinds
 * @property {boolean} listsAllWords
 * @property {Alphabet} alphabet
 * @property {boolean} installs
 * @property {{marks: string, avoided: string[], weights: Weights | null, historyDay: string | null}[]} preferences
 * @property {(Entry & {preferences: number, branches: string})[]} trees
 */

/** Each word has a digit in `marks`, which is a sum of these. */
const [POOLED, PROTECTED, USED] = [1, 2, 4];

export class Catalogue {
  /** @param {PageData} data */
  constructor(data) {
    useAlphabet(data.alphabet);
    const length = [...data.trees[0].opener].length;
    const guesses = data.words.match(new RegExp(`.{${length}}`, "gsu")) ?? [];
    const answers = guesses.filter((_, at) => data.kinds[at] === "a");
    const others = guesses.filter((_, at) => data.kinds[at] === "o");
    const lists = data.preferences.map(({ marks, avoided, weights, historyDay }) => {
      const marked = (/** @type {number} */ bit) => guesses.filter((_, at) => +marks[at] & bit);
      const pool = new Set(marked(POOLED));
      const weighed = answers.map((word, at) => ({
        word,
        weight: weights?.levels[weights.of[at]] ?? 0,
      }));
      return {
        answers: weighed.sort((a, b) => b.weight - a.weight).map(({ word }) => word),
        weights: weights && new Map(weighed.map(({ word, weight }) => [word, weight])),
        pool: [...pool],
        guarded: marked(PROTECTED),
        used: new Set(marked(USED)),
        historyDay,
        others: [
          ...others.filter((word) => pool.has(word)),
          ...others.filter((word) => !pool.has(word)),
        ],
        avoided: new Set(avoided),
      };
    });
    const words = [...answers, ...others];
    /** @type {Tree[]} */
    this.trees = data.trees.map(({ preferences, branches, ...entry }) => ({
      ...entry,
      ...lists[preferences],
      length,
      guesses,
      listsAllWords: data.listsAllWords,
      root: unpack(branches, entry.opener, words, guesses),
    }));
    this.first = this.trees[0];
    /** The rows after which a game is lost. */
    this.limit = Math.max(this.first.limit, GAME_GUESSES);
    /** The mode of an address that names none. */
    this.usualMode = MODES.filter((mode) => this.has(mode))[0];
  }

  /** @param {Mode} mode */
  has(mode) {
    return this.trees.some((tree) => tree.mode === mode);
  }

  /**
   * The opener's tree for this mode, or else for a stricter one, or else the nearest that it has.
   * @param {string | null} opener
   * @param {Mode} mode
   */
  find(opener, mode) {
    const own = this.trees.filter((tree) => tree.opener === opener);
    own.sort((a, b) => MODES.indexOf(a.mode) - MODES.indexOf(b.mode));
    return own.find((tree) => isAsStrict(tree.mode, mode)) ?? own.at(-1) ?? null;
  }

  /**
   * The tree of a game's first word, or else the default one.
   * @param {Pick<Position, "mode" | "rows" | "word">} position
   */
  treeFor(position) {
    const { mode } = position;
    const own = this.find(this.openerOf(position), mode);
    return own ?? this.find(this.first.opener, mode) ?? this.first;
  }

  /** @param {Pick<Position, "rows" | "word">} position */
  openerOf({ rows, word }) {
    return rows[0]?.guess ?? word ?? this.first.opener;
  }

  /**
   * The position before the first row.
   * @param {string} opener
   * @param {Mode} mode
   * @returns {Position}
   */
  start(opener, mode) {
    return { rows: [], word: opener === this.first.opener ? null : opener, view: "play", mode };
  }
}
