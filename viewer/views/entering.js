// What the player enters, as actions on the game: colours, pasted games, and words of their own.

import { normalise } from "../game/alphabet.js";
import { InputError, playable } from "../game/notation.js";
import { follow } from "../game/tree.js";
import { WordDialog } from "./words.js";

/**
 * @import { EnteredRow } from "../game/notation.js"
 * @import { Row } from "../game/rules.js"
 * @import { Session } from "../session.js"
 * @import { Turn } from "./notices.js"
 * @import { AskedRow } from "./words.js"
 */

export class Entering {
  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    this.lists = session.catalogue.first;
    this.dialog = new WordDialog(this.lists);
  }

  /**
   * @param {EnteredRow} entered
   * @param {Turn} turn
   */
  row({ word, code }, turn) {
    if (turn.source === null) throw new InputError("This game is over. Start a new one first.");
    const guess = word ? playable(this.lists, word) : turn.guess;
    if (!guess) throw new InputError("Give the word too, or wait for the suggestion.");
    this.session.act({ rows: [...turn.position.rows, { guess, code }], word: null });
  }

  /**
   * A whole game, which must begin as the board does unless that game is over. Where a row names no
   * word, the tree's is assumed; off the tree the player is asked.
   * @param {EnteredRow[]} entered
   * @param {Turn} turn
   */
  game(entered, turn) {
    const { catalogue, position } = this.session;
    const isSame = (/** @type {Row} */ { guess, code }, /** @type {number} */ at) =>
      entered[at]?.code === code && normalise(entered[at].word ?? guess) === guess;
    const goesOn = position.rows.every(isSame);
    if (!goesOn && turn.source !== null) {
      throw new InputError("The pasted game does not begin with the rows above. Restart first.");
    }
    /** @type {AskedRow[]} */
    const rows = goesOn ? [...position.rows] : [];
    const assumed = goesOn ? [...this.session.saved.assumed] : [];
    const shown = goesOn ? turn.guess : catalogue.openerOf(position);
    for (const [at, { word, code }] of entered.slice(rows.length).entries()) {
      const known = /** @type {Row[]} */ (rows);
      const node = follow(catalogue.treeFor({ ...position, rows: known }).root, known);
      const isOwn = at === 0 && goesOn && turn.source === "own";
      if (!word && !isOwn) assumed.push(rows.length);
      const guess = word ? playable(this.lists, word) : ((at ? node?.guess : shown) ?? null);
      rows.push({ guess, code });
    }
    if (rows.some((row) => !row.guess)) this.askAll(rows, null);
    else this.session.act({ rows: /** @type {Row[]} */ (rows), word: null }, { assumed });
  }

  /**
   * The word of the turn, in place of the suggested one.
   * @param {string} typed
   * @param {Turn} turn
   */
  word(typed, { position, advice, keepsSecrets }) {
    const word = playable(this.lists, typed);
    if (!position.rows.length) {
      return this.session.act(this.session.catalogue.start(word, position.mode), { draft: null });
    }
    const isTrees = word === advice.node?.guess && !keepsSecrets;
    this.session.act({ word: isTrees ? null : word }, { draft: null });
  }

  /** @param {Turn} turn */
  askWord(turn) {
    const guess = turn.source === "own" ? turn.guess : null;
    this.dialog.ask([{ guess, code: null }], ([word]) => this.word(word, turn));
  }

  /** @param {number} index */
  askRow(index) {
    const { position, saved } = this.session;
    this.dialog.ask([position.rows[index]], ([guess]) => {
      const rows = position.rows.map((row, at) => (at === index ? { ...row, guess } : row));
      this.session.act({ rows }, { assumed: saved.assumed.filter((at) => at !== index) });
    });
  }

  /**
   * @param {AskedRow[]} asked
   * @param {string | null} word The player's word for the turn after them.
   */
  askAll(asked, word) {
    this.dialog.ask(asked, (words) => {
      const rows = asked.map(({ code }, at) => ({ guess: words[at], code: code ?? "" }));
      this.session.act({ rows, word }, { assumed: [] });
    });
  }
}
