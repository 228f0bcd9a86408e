// The Review view: a form for a game's words and its mode, and that game's review.

import { display } from "../game/alphabet.js";
import { InputError, playable } from "../game/notation.js";
import { answerOf, ignoredHint, score } from "../game/rules.js";
import { NO_LIMIT } from "../search/analyst.js";
import { Thinker } from "../search/thinker.js";
import { addTyped, isDay, isLogged } from "../state/log.js";
import { dayOf } from "../state/state.js";
import { byId, capitalised, fieldById, fill, onEnter, reportingTo } from "./parts.js";
import { showReview } from "./reviewed.js";

/**
 * @import { Tree } from "../game/catalogue.js"
 * @import { Mode, Row } from "../game/rules.js"
 * @import { Session } from "../session.js"
 */

export class Reviewer {
  words = fieldById("review-words");
  answer = fieldById("review-answer");
  /** The mode of the typed game. These boxes change none of the player's settings. */
  hard = fieldById("review-hard");
  ultraHard = fieldById("review-ultra-hard");
  day = fieldById("review-day");
  /** The game that last filled the fields. */
  filledFrom = "";

  /**
   * @param {Session} session
   * @param {string} workerSource
   */
  constructor(session, workerSource) {
    this.session = session;
    this.thinker = new Thinker(workerSource);
    onEnter(byId("review-fields"), () => this.submit());
    byId("review-submit").addEventListener("click", () => this.submit());
    this.hard.onchange = () => this.changeMode(this.hard.checked ? "hard" : "normal");
    this.ultraHard.onchange = () => this.changeMode(this.ultraHard.checked ? "ultra-hard" : "hard");
  }

  /** @returns {Mode} */
  get mode() {
    return this.ultraHard.checked ? "ultra-hard" : this.hard.checked ? "hard" : "normal";
  }

  set mode(mode) {
    this.hard.checked = mode !== "normal";
    this.ultraHard.checked = mode === "ultra-hard";
  }

  /** Take up the game on the board. One whose answer is known is reviewed at once. */
  show() {
    const { catalogue, state } = this.session;
    const { rows, mode, answer, id } = state.game;
    const game = JSON.stringify([rows, mode, answer, rows.length && id]);
    if (game === this.filledFrom) return;
    this.filledFrom = game;
    this.mode = mode;
    byId("review-ultra-switch").hidden = mode !== "ultra-hard" && !catalogue.has("ultra-hard");
    this.clear();
    if (!rows.length) return;
    this.words.value = rows.map((row) => display(row.guess)).join(" ");
    this.answer.value = display(answer ?? "");
    if (answerOf(state.game)) this.submit();
  }

  /**
   * What is on show was for another mode, so it is worked out again.
   * @param {Mode} mode
   */
  changeMode(mode) {
    this.mode = mode;
    if (byId("review-result").hasChildNodes() || byId("review-error").textContent) this.submit();
  }

  clear() {
    this.thinker.stop();
    for (const id of ["review-result", "review-error"]) fill(byId(id));
    byId("review-add").hidden = true;
  }

  /** The page moves to where the review will be now, and never later, under a finger. */
  submit() {
    this.clear();
    reportingTo(byId("review-error"), () => {
      const { catalogue, position } = this.session;
      const { mode, words, answer } = this;
      const game = typedGame(catalogue.first, position.rows, words.value, answer.value);
      checkMode(mode, game.rows);
      const tree = catalogue.treeFor({ ...position, rows: game.rows, mode });
      showReview(byId("review-result"), this.thinker, { ...game, tree, mode });
      this.offerToAdd({ ...game, mode });
      if (matchMedia("(pointer: coarse)").matches)
        for (const field of [words, answer]) field.blur();
      scrollTo(0, 0);
    });
  }

  /** @param {{rows: Row[], answer: string | null, mode: Mode}} game */
  offerToAdd(game) {
    const { session, day } = this;
    const { state } = session;
    const isBoard = game.rows.every((row, at) => row.guess === state.game.rows[at]?.guess);
    byId("review-add").hidden = !answerOf(game) || (isBoard && isLogged(state, game));
    byId("add-error").textContent = "";
    day.max = dayOf(state.now);
    day.value = (isBoard && state.game.day) || day.max;
    byId("add-game").onclick = () =>
      reportingTo(byId("add-error"), () => {
        if (!isDay(day.value) || day.value > dayOf(Date.now())) {
          throw new InputError("Give the day that you played it, which is today or earlier.");
        }
        byId("review-add").hidden = true;
        session.run(addTyped, game, day.value);
      });
  }
}

/**
 * The board's own words keep its colours, so they need no answer.
 * @param {Tree} tree
 * @param {Row[]} board
 * @param {string} typedWords
 * @param {string} typedAnswer
 */
function typedGame(tree, board, typedWords, typedAnswer) {
  const words = (typedWords.match(/[^\s,]+/g) ?? []).map((word) => playable(tree, word));
  if (!words.length) throw new InputError("Type the words that you played.");
  if (words.length > NO_LIMIT) throw new InputError(`A game has at most ${NO_LIMIT} words.`);
  const isBoard = words.join() === board.map((row) => row.guess).join();
  if (isBoard && !typedAnswer.trim()) return { rows: board, answer: null };
  const answer = typedAnswer.trim() ? playable(tree, typedAnswer) : words[words.length - 1];
  if (words.slice(0, -1).includes(answer)) {
    throw new InputError(`${display(answer)} is the answer, so no word can follow it.`);
  }
  const rows = words.map((guess) => ({ guess, code: score(guess, answer) }));
  const wrong = rows.findIndex(({ code }, at) => isBoard && code !== board[at].code);
  if (wrong >= 0) {
    throw new InputError(`${display(answer)} does not give the colours of row ${wrong + 1}.`);
  }
  return { rows, answer };
}

/**
 * @param {Mode} mode
 * @param {Row[]} rows
 */
function checkMode(mode, rows) {
  for (const [at, { guess }] of rows.entries()) {
    if (!ignoredHint(mode, guess, rows.slice(0, at))) continue;
    const word = display(guess);
    throw new InputError(`${capitalised(mode)} mode does not allow ${word} in row ${at + 1}.`);
  }
}
