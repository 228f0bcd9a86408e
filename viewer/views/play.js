// The Play view: the board, the word to play, and the words that are left.

import { writeAddress } from "../game/address.js";
import { advise, lastGuess } from "../game/advice.js";
import { display } from "../game/alphabet.js";
import { GAME_GUESSES } from "../game/rules.js";
import { bestTask, Thinker } from "../search/thinker.js";
import { act, canUndo, newGame, restart, setDraft, undo } from "../state/actions.js";
import { Board } from "./board.js";
import { Draft } from "./draft.js";
import { Entering } from "./entering.js";
import { noticesFor } from "./notices.js";
import { byId, element, fieldById, fill, hiddenWords, notice, quiet, showOnly } from "./parts.js";
import { historyOf, holdsIn } from "./promise.js";
import { leftHeading, leftLists, likeliestLine } from "./reasons.js";
import { offerSharing } from "./share.js";

/**
 * @import { Choice } from "../search/analyst.js"
 * @import { Session } from "../session.js"
 * @import { Turn } from "./notices.js"
 */

export class PlayView {
  /** What the search found for each address; null if it could not run. @type {Map<string, Choice | null>} */
  choices = new Map();
  /** The rows after which the player asked to play on past the limit. */
  playsOnAt = "";
  /** The game and the turn that were last shown. */
  shown = { id: 0, rows: -1 };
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
    this.board = new Board(session, (index) => entering.askRows(index));
    this.draft = new Draft(session.catalogue.first.length, {
      onRows: (rows) => entering.rows(rows, this.turn()),
      onGame: (rows) => entering.game(rows, this.turn()),
      onWord: (word, colours) => entering.word(word, colours, this.turn()),
      onText: (text) => {
        session.update((state) => setDraft(state, text ? { guess: this.draft.guess, text } : null));
        this.showBar();
      },
    });
    // A warning about the word may lie below the screen, and no finger is on a tile yet.
    const askWord = () =>
      entering.askWord(this.draft.colours(), this.turn(), () => this.scrollToTurn());
    const actions = {
      "undo-row": () => session.run(undo),
      "restart-game": () => session.run(restart),
      "new-game": () => session.run(newGame),
      "review-game": () => session.look("review"),
      "other-word": askWord,
      "own-word": askWord,
      "change-words": () => entering.askRows(0, this.draft.colours()),
      "change-assumed": () => entering.askRows(0),
      "keep-assumed": () => session.run(act, { assumed: [] }),
      "show-word": () => session.run(act, { isRevealed: true }),
      "play-on": () => {
        this.playsOnAt = this.key();
        this.show();
      },
    };
    for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
    offerSharing(session);
  }

  /** The rows and the mode, as text. */
  key() {
    const { position, catalogue } = this.session;
    return writeAddress({ ...position, word: null, view: "play" }, catalogue);
  }

  /** @returns {Turn} */
  turn() {
    const { position, catalogue } = this.session;
    const { rows, mode } = position;
    const tree = catalogue.treeFor(position);
    if (this.advised?.key !== this.key() || this.advised.tree !== tree) {
      this.advised = { key: this.key(), tree, advice: advise(tree, rows, mode) };
    }
    const { advice } = this.advised;
    const keepsSecrets = fieldById("hint-mode").checked && !advice.solved;
    const next = this.nextGuess(tree, advice, keepsSecrets);
    const hidden = hiddenWords(tree, next.guess, ...rows.map((row) => row.guess));
    return { tree, position, advice, keepsSecrets, hidden, choice: null, ...next };
  }

  /**
   * @param {Turn["tree"]} tree
   * @param {Turn["advice"]} advice
   * @param {boolean} keepsSecrets
   * @returns {Pick<Turn, "guess" | "source" | "isWithheld"> & Partial<Turn>}
   */
  nextGuess(tree, advice, keepsSecrets) {
    const { rows, word, draft, isRevealed } = this.session.state.game;
    const isOut = rows.length === this.session.catalogue.limit && !word;
    if (advice.solved || !advice.fits || (isOut && this.playsOnAt !== this.key())) {
      return { guess: null, source: null, isWithheld: false };
    }
    const choice = this.choices.get(this.key()) ?? null;
    const computed = advice.guessesLeft === 1 ? lastGuess(tree, advice) : (choice?.word ?? null);
    const suggested = advice.node?.guess ?? computed;
    // Colours stay with their word, even if a mended row or a newer tree now suggests another.
    const coloured = rows.length && suggested && draft?.guess !== suggested ? draft?.guess : null;
    const own = word ?? coloured;
    if (own && own !== advice.node?.guess) return { guess: own, source: "own", isWithheld: false };
    const isWithheld = keepsSecrets && !isRevealed && rows.length > 0 && !word;
    const guess = isWithheld ? null : suggested;
    return { guess, source: advice.node ? "tree" : "computed", isWithheld, choice };
  }

  /** The page scrolls only when the turn changes, since a finger may be on its way to a tile. */
  show(isNewView = false) {
    const focused = document.activeElement;
    const { id, rows } = this.session.state.game;
    const turn = this.turn();
    // If the page grew shorter while scrolled, the browser would move it.
    const toFoot = innerHeight - byId("play-view").getBoundingClientRect().top;
    byId("play-view").style.minHeight = scrollY ? `${toFoot}px` : "";
    this.board.show(turn);
    this.showTurn(turn);
    this.showWordsLeft(turn);
    this.showBar();
    byId("share-result").hidden = true;
    if (this.shown.rows >= 0) this.restoreFocus(focused, rows.length > this.shown.rows);
    if (isNewView || id !== this.shown.id || rows.length !== this.shown.rows) this.scrollToTurn();
    this.shown = { id, rows: rows.length };
    const needsSearch = turn.source === "computed" && turn.advice.guessesLeft !== 1;
    if (needsSearch && !this.choices.has(this.key())) this.search(turn);
    else this.thinker.stop();
  }

  scrollToTurn() {
    if (!this.session.position.rows.length) scrollTo(0, 0);
    else byId("this-turn").scrollIntoView({ block: "nearest" });
  }

  /** @param {Turn} turn */
  search({ tree, position: { rows, mode }, advice }) {
    const key = this.key();
    this.thinker.ask(bestTask(tree, mode, rows, advice), (/** @type {Choice | null} */ choice) => {
      this.choices.set(key, choice);
      if (this.session.position.view !== "play") return;
      // The lists stay as the player has unfolded them, unless the word must be unmasked there.
      if (choice && tree.avoided.has(choice.word)) this.show();
      else this.showTurn(this.turn());
    });
  }

  showBar() {
    const { game, settings, catalogue } = this.session.state;
    const { rows, draft } = game;
    const isOneOff = game.day !== null && catalogue.openerOf(game) !== settings.opener;
    fieldById("undo-row").disabled = !canUndo(this.session.state);
    fieldById("restart-game").disabled = !rows.length && !draft && !isOneOff;
    for (const id of ["share-game", "copy-link"]) fieldById(id).disabled = !rows.length;
  }

  /** @param {Turn} turn */
  showTurn(turn) {
    const { position, advice, guess, source } = turn;
    const { draft, assumed, day } = this.session.state.game;
    const hasBegun = position.rows.length > 0;
    const isOver = source === null;
    const hasFailed = source === "computed" && this.choices.get(this.key()) === null;
    const isAsking = turn.isWithheld || (guess === null && hasFailed);
    this.draft.show(guess, draft?.text ?? "");
    byId("turn-verb").textContent =
      verbFor(turn, isAsking) + (advice.solved && assumed.length ? "?" : "");
    byId("next-guess").textContent = display(guess ?? "");
    byId("next-guess").dataset.source = (guess && source) || "";
    byId("turn-count").textContent = isOver ? "" : turnCount(turn);
    fill(
      byId("turn-outlook"),
      isOver && advice.fits && day ? "Kept in My games." : outlookOf(turn),
    );
    byId("change-words").textContent = hasBegun ? "Fix an earlier word" : "I have already started";
    showOnly({
      welcome: !hasBegun,
      "code-form": !isOver && !isAsking,
      "code-actions": !isOver && !isAsking,
      "hint-actions": isAsking,
      "show-word": !hasFailed,
      "game-over": isOver && advice.fits,
      "play-on": !advice.solved,
      "other-word": !isOver && !isAsking,
      "assumed-words": assumed.length > 0,
    });
    const words = assumed.map((at) => display(position.rows[at]?.guess ?? "")).join(", ");
    byId("assumed-list").textContent = words;
    fill(
      byId("turn-notices"),
      noticesFor(turn),
      // This keeps room for what the search will say, so that it is in view when it comes.
      source === "computed" &&
        !guess &&
        !isAsking &&
        element("p", { class: "notice info searching" }, "Looking for the best guess."),
      hasFailed && notice("warning", "This browser cannot work out a guess off the tree."),
    );
    const left = hasBegun && !isOver && !isAsking && leftHeading(advice);
    const notices = [...byId("turn-notices").children].map((one) => one.textContent).join(" ");
    const said = [byId("turn-title").textContent.trim(), left, notices];
    byId("spoken-status").textContent = said.filter(Boolean).join(". ");
  }

  /** @param {Turn} turn */
  showWordsLeft(turn) {
    const { tree, advice } = turn;
    const step = advice.steps.at(-1);
    byId("tree-intro").hidden = Boolean(step) && !advice.solved;
    byId("words-left").hidden = !step || !advice.fits || advice.solved;
    if (!step || byId("words-left").hidden) return fill(byId("words-left"));
    const isRanked = tree.weights !== null && step.candidates.length > 1;
    fill(
      byId("words-left"),
      element("h2", {}, leftHeading(step), isRanked && ", likeliest first"),
      leftLists(step, turn),
      !turn.keepsSecrets &&
        step.candidates.some((word) => tree.used.has(word)) &&
        quiet(historyOf(tree)),
    );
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

/**
 * The line under the word: the average before the first row, and then the likeliest answers.
 * @param {Turn} turn
 */
function outlookOf(turn) {
  const { tree, position, source, keepsSecrets } = turn;
  if (position.rows.length) return !keepsSecrets && likeliestLine(turn);
  const isTrees = source === "tree" && holdsIn(tree, position.mode);
  return isTrees && `Expect ${tree.average.toFixed(2)} guesses a game.`;
}

/** @param {Turn} turn */
function turnCount({ tree, position }) {
  const turn = position.rows.length + 1;
  const last = turn <= tree.limit ? tree.limit : GAME_GUESSES;
  return turn <= last ? `Guess ${turn} of ${last}` : "Past the limit";
}
