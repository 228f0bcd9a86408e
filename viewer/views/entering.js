// What the player enters, as actions on the game: colours, pasted games, and words of their own.

import { normalise } from "../game/alphabet.js";
import { InputError, playable } from "../game/notation.js";
import { GAME_GUESSES } from "../game/rules.js";
import { follow } from "../game/tree.js";
import { act, anotherGame, playWord } from "../state/actions.js";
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
   * Rows that follow those on the board, unless they repeat them.
   * @param {EnteredRow[]} entered
   * @param {Turn} turn
   */
  rows(entered, turn) {
    if (turn.source === null) throw new InputError("This game is over. Start a new one first.");
    const board = turn.position.rows;
    if (entered.length > 1) {
      const before = board.map(({ guess, code }) => ({ word: guess, code }));
      const repeats = entered[0].word && beginsWith(entered, board);
      return this.game(repeats ? entered : [...before, ...entered], turn);
    }
    const [{ word, code }] = entered;
    const guess = word ? playable(this.lists, word) : turn.guess;
    if (!guess) throw new InputError("Give the word too, or wait for the suggestion.");
    this.session.run(act, { rows: [...board, { guess, code }], word: null });
  }

  /**
   * A whole game, which must begin as the board does unless that game is over. Where a row names no
   * word, the tree's is assumed; off the tree the player is asked.
   * @param {EnteredRow[]} entered
   * @param {Turn} turn
   */
  game(entered, turn) {
    const { catalogue, position, state } = this.session;
    const goesOn = beginsWith(entered, position.rows);
    if (!goesOn && turn.source !== null) {
      throw new InputError("The pasted game does not begin with the rows above. Restart first.");
    }
    /** @type {AskedRow[]} */
    const rows = goesOn ? [...position.rows] : [];
    const assumed = goesOn ? [...state.game.assumed] : [];
    const shown = goesOn ? turn.guess : state.settings.opener;
    for (const [at, { word, code }] of entered.slice(rows.length).entries()) {
      const known = /** @type {Row[]} */ (rows);
      const node = follow(catalogue.treeFor({ ...position, rows: known }).root, known);
      const isOwn = at === 0 && goesOn && turn.source === "own";
      if (!word && !isOwn) assumed.push(rows.length);
      const guess = word ? playable(this.lists, word) : ((at ? node?.guess : shown) ?? null);
      rows.push({ guess, code });
    }
    const isAnother = !goesOn && turn.advice.fits && state.game.day !== null;
    const enter = (/** @type {Row[]} */ all, /** @type {number[]} */ guessed = []) =>
      this.session.run((now) =>
        act(isAnother ? anotherGame(now) : now, { rows: all, word: null, assumed: guessed }),
      );
    if (rows.some((row) => !row.guess)) this.dialog.askRows(rows, rows.length, enter);
    else enter(/** @type {Row[]} */ (rows), assumed);
  }

  /**
   * The word of the turn, in place of the suggested one.
   * @param {string} typed
   * @param {string} colours Those that are on the tiles already.
   * @param {Turn} turn
   */
  word(typed, colours, { position, advice, keepsSecrets }) {
    const word = playable(this.lists, typed);
    const hidesWords = keepsSecrets && position.rows.length > 0;
    const usual = position.rows.length ? advice.node?.guess : this.lists.opener;
    this.session.run(playWord, word === usual && !hidesWords ? null : word, colours);
  }

  /**
   * @param {string} colours
   * @param {Turn} turn
   * @param {() => void} onEntered
   */
  askWord(colours, turn, onEntered) {
    const guess = turn.source === "own" ? turn.guess : null;
    this.dialog.askWord(guess, (word) => {
      this.word(word, colours, turn);
      onEntered();
    });
  }

  /**
   * Let the player mend the rows, and add those that they have played meanwhile.
   * @param {number} focus The row to start in.
   * @param {string} colours Those on the tiles. Before the first row, they are for it.
   */
  askRows(focus, colours = "") {
    const { position } = this.session;
    const lines = Math.max(position.rows.length, GAME_GUESSES);
    const enter = (/** @type {Row[]} */ rows) => {
      const isSameTurn = rows.length === position.rows.length;
      this.session.run(act, { rows, assumed: [], ...(!isSameTurn && { word: null }) });
    };
    const asked =
      colours && !position.rows.length ? [{ guess: null, code: colours }] : position.rows;
    this.dialog.askRows(asked, lines, enter, focus);
  }
}

/**
 * @param {EnteredRow[]} entered
 * @param {Row[]} rows
 */
function beginsWith(entered, rows) {
  return rows.every(
    ({ guess, code }, at) =>
      entered[at]?.code === code && normalise(entered[at].word ?? guess) === guess,
  );
}
