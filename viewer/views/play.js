// The Play view: the board, the word to play, and the words that are left.

import { writeAddress } from "../game/address.js";
import { advise, lastGuess } from "../game/advice.js";
import { display } from "../game/alphabet.js";
import { GAME_GUESSES } from "../game/rules.js";
import { bestTask, Thinker } from "../search/thinker.js";
import { Board } from "./board.js";
import { Draft } from "./draft.js";
import { Entering } from "./entering.js";
import { noticesFor } from "./notices.js";
import { byId, element, fieldById, fill, hiddenWords, notice, onDemand, quiet } from "./parts.js";
import { lateOthersNote, leftHeading, leftLists, stepSentences } from "./reasons.js";

/**
 * @import { Choice } from "../search/analyst.js"
 * @import { Session } from "../session.js"
 * @import { Turn } from "./notices.js"
 */

export class Play {
  /** What the search found for each address; null if it could not run. @type {Map<string, Choice | null>} */
  choices = new Map();
  /** The rows after which the player asked to see the word, or to play on past the limit. */
  revealedAt = "";
  playsOnAt = "";
  rowCount = -1;
  /** @type {{key: string, tree: Turn["tree"], advice: Turn["advice"]} | null} */
  advised = null;

  /**
   * @param {Session} session
   * @param {string} workerSource
   */
  constructor(session, workerSource) {
    this.session = session;
    this.thinker = new Thinker(workerSource);
    const entering = new Entering(session);
    this.board = new Board(session, (index) => entering.askRow(index));
    this.draft = new Draft(session.catalogue.first.length, {
      onRows: (rows) =>
        rows.length > 1 ? entering.game(rows, this.turn()) : entering.row(rows[0], this.turn()),
      onWord: (word) => entering.word(word, this.turn()),
      onText: (text) => {
        session.keepDraft(text ? { guess: this.draft.guess, text } : null);
        fieldById("undo-row").disabled = !session.canUndo;
      },
    });
    const askAll = () => entering.askAll(session.position.rows, session.position.word);
    const actions = {
      "undo-row": () => session.undo(),
      "restart-game": () => session.restart(),
      "new-game": () => session.restart(),
      "review-game": () => session.look("review"),
      "other-word": () => entering.askWord(this.turn()),
      "own-word": () => entering.askWord(this.turn()),
      "change-words": askAll,
      "change-assumed": askAll,
      "keep-assumed": () => session.act({}, { assumed: [] }),
      "show-word": () => this.showAfter({ revealedAt: this.key() }),
      "play-on": () => this.showAfter({ playsOnAt: this.key() }),
    };
    for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
  }

  /** The rows and the mode, as text. */
  key() {
    const { position, catalogue } = this.session;
    return writeAddress({ ...position, word: null, view: "play" }, catalogue);
  }

  /** @param {Partial<Play>} change */
  showAfter(change) {
    Object.assign(this, change);
    this.show();
  }

  /** @returns {Turn} */
  turn() {
    const { position, catalogue } = this.session;
    const { rows, word, mode } = position;
    const tree = catalogue.treeFor(position);
    if (this.advised?.key !== this.key() || this.advised.tree !== tree) {
      this.advised = { key: this.key(), tree, advice: advise(tree, rows, mode) };
    }
    const { advice } = this.advised;
    const keepsSecrets = fieldById("hint-mode").checked && this.revealedAt !== this.key();
    const turn = { tree, position, advice, keepsSecrets, guess: null, source: null, choice: null };
    const isOut = rows.length === Math.max(tree.limit, GAME_GUESSES) && !word;
    if (advice.solved || !advice.fits || (isOut && this.playsOnAt !== this.key())) return turn;
    if (word && word !== advice.node?.guess) return { ...turn, guess: word, source: "own" };
    const isSecret = keepsSecrets && rows.length > 0 && !word;
    if (advice.node) return { ...turn, guess: isSecret ? null : advice.node.guess, source: "tree" };
    const choice = this.choices.get(this.key()) ?? null;
    const guess = advice.guessesLeft === 1 ? lastGuess(tree, advice) : (choice?.word ?? null);
    return { ...turn, guess: isSecret ? null : guess, source: "computed", choice };
  }

  show() {
    const focused = document.activeElement;
    const turn = this.turn();
    const { tree, position, advice, guess, source } = turn;
    const hidden = hiddenWords(tree, guess, ...position.rows.map((row) => row.guess));
    this.board.show(advice, hidden);
    this.showTurn(turn);
    this.showWordsLeft(turn, hidden);
    const isNewRow = position.rows.length !== this.rowCount;
    if (this.rowCount >= 0) this.restoreFocus(focused, position.rows.length > this.rowCount);
    this.rowCount = position.rows.length;
    if (isNewRow || source !== "tree") byId("this-turn").scrollIntoView({ block: "nearest" });
    const needsSearch = source === "computed" && advice.guessesLeft !== 1;
    if (needsSearch && !this.choices.has(this.key())) this.search(turn);
    else this.thinker.stop();
  }

  /** @param {Turn} turn */
  search({ tree, position: { rows, mode }, advice }) {
    const key = this.key();
    this.thinker.ask(bestTask(tree, mode, rows, advice), (/** @type {Choice | null} */ choice) => {
      this.choices.set(key, choice);
      if (this.session.position.view !== "play") return;
      // The lists stay as the player has unfolded them, unless the word must be unmasked there.
      if (choice && tree.avoided.has(choice.word)) return this.show();
      this.showTurn(this.turn());
      byId("this-turn").scrollIntoView({ block: "nearest" });
    });
  }

  /** @param {Turn} turn */
  showTurn(turn) {
    const { position, advice, guess, source } = turn;
    const { draft, assumed } = this.session.saved;
    const isOver = source === null;
    const hasFailed = source === "computed" && this.choices.get(this.key()) === null;
    const isAsking = !isOver && guess === null && (turn.keepsSecrets || hasFailed);
    const isOwnDraft = draft && (draft.guess === guess || draft.guess === null || guess === null);
    this.draft.show(guess, isOwnDraft ? draft.text : "");
    byId("turn-verb").textContent =
      verbFor(turn, isAsking) + (advice.solved && assumed.length ? "?" : "");
    byId("next-guess").textContent = display(guess ?? "");
    byId("next-guess").dataset.source = (guess && source) || "";
    byId("turn-count").textContent = isOver ? "" : turnCount(turn);
    const shown = {
      "code-form": !isOver && !isAsking,
      "code-actions": !isOver && !isAsking,
      "hint-actions": isAsking,
      "show-word": !hasFailed,
      "game-over": isOver && advice.fits,
      "play-on": !advice.solved,
      "other-word": !isOver && !isAsking,
      "change-words": position.rows.length > 0,
      "assumed-words": assumed.length > 0,
    };
    for (const [id, isShown] of Object.entries(shown)) byId(id).hidden = !isShown;
    fieldById("undo-row").disabled = !this.session.canUndo;
    fieldById("restart-game").disabled = this.session.shortened() === null;
    const words = assumed.map((at) => display(position.rows[at]?.guess ?? "")).join(", ");
    byId("assumed-list").textContent = words;
    fill(
      byId("turn-notices"),
      noticesFor(turn),
      hasFailed && notice("warning", "This browser cannot work out a guess off the tree."),
    );
    const left = advice.steps.length > 0 && !isOver && !isAsking && leftHeading(advice);
    const notices = [...byId("turn-notices").children].map((one) => one.textContent).join(" ");
    const said = [byId("turn-title").textContent.trim(), left, notices];
    byId("spoken-status").textContent = said.filter(Boolean).join(". ");
  }

  /**
   * @param {Turn} turn
   * @param {Set<string>} hidden
   */
  showWordsLeft({ tree, advice, keepsSecrets, source }, hidden) {
    const step = advice.steps.at(-1);
    byId("tree-intro").hidden = Boolean(step) && !advice.solved;
    byId("words-left").hidden = !step || !advice.fits || advice.solved;
    if (!step || byId("words-left").hidden) return;
    const isRanked = tree.weights !== null && step.candidates.length > 1;
    const lists = () => leftLists(step, hidden, () => lateOthersNote(tree, advice));
    fill(
      byId("words-left"),
      element("h2", {}, leftHeading(step), isRanked && ", likeliest first"),
      quiet(stepSentences(step, "The last row")),
      keepsSecrets && source ? onDemand("Show them", lists) : lists(),
    );
    if (keepsSecrets) byId("slip-help").hidden = true;
  }

  /**
   * Keep the focus on the control that had it. It goes to the turn if that control is gone, or is a
   * button that would enter another row.
   * @param {Element | null} focused
   * @param {boolean} isEntry
   */
  restoreFocus(focused, isEntry) {
    if (!focused || focused === document.body || document.querySelector("dialog[open]")) return;
    const same = /** @type {HTMLButtonElement | null} */ (
      focused.isConnected ? focused : byId(focused.id)
    );
    const isSpent = isEntry && same?.tagName === "BUTTON" && same.id !== "undo-row";
    const isUsable = same?.offsetParent && !same.disabled && !isSpent && same.id !== "other-word";
    (isUsable ? same : byId("turn-title")).focus({ preventScroll: true });
  }
}

/**
 * @param {Turn} turn
 * @param {boolean} isAsking
 */
function verbFor({ advice, guess, source }, isAsking) {
  if (advice.solved) return `Solved in ${advice.steps.length}`;
  if (!advice.fits) return "No word fits";
  if (source === null) return "Out of guesses";
  if (isAsking) return leftHeading(advice).split(",")[0];
  if (guess === null) return "Working…";
  return source === "own" && advice.steps.length ? "You played" : "Play";
}

/** @param {Turn} turn */
function turnCount({ tree, position }) {
  const turn = position.rows.length + 1;
  const last = turn <= tree.limit ? tree.limit : GAME_GUESSES;
  return turn <= last ? `Guess ${turn} of ${last}` : "Past the limit";
}
