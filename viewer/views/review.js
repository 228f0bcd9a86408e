// The Review view: what each guess of a game cost, and how lucky it was.

import { display } from "../game/alphabet.js";
import { InputError, playable } from "../game/notation.js";
import { ignoredHint, isWon, score } from "../game/rules.js";
import { EXACT_SIZE, NO_LIMIT } from "../search/analyst.js";
import { gameFor, Thinker } from "../search/thinker.js";
import {
  button,
  byId,
  capitalised,
  count,
  countGuesses,
  element,
  fieldById,
  fill,
  notice,
  onEnter,
  quiet,
  reportingTo,
  wordText,
} from "./parts.js";
import { tilePicture } from "./tiles.js";

/**
 * @import { Position } from "../game/address.js"
 * @import { Tree } from "../game/catalogue.js"
 * @import { Review, ReviewedRow } from "../search/review.js"
 * @import { ReviewTask } from "../search/worker.js"
 * @import { Session } from "../session.js"
 */

export class Reviewer {
  words = fieldById("review-words");
  answer = fieldById("review-answer");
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
  }

  /** A game that is won is reviewed at once. Any other lacks its answer. */
  show() {
    const { rows, mode } = this.session.position;
    const game = JSON.stringify([rows, mode]);
    if (game === this.filledFrom) return;
    this.filledFrom = game;
    this.words.value = rows.map((row) => display(row.guess)).join(" ");
    this.answer.value = "";
    this.clear();
    if (isWon(rows)) this.submit();
  }

  clear() {
    this.thinker.stop();
    for (const id of ["review-result", "review-progress", "review-error"]) fill(byId(id));
  }

  submit() {
    this.clear();
    reportingTo(byId("review-error"), () => {
      const { catalogue, position } = this.session;
      const tree = catalogue.treeFor(position);
      const { rows, answer } = typedGame(tree, position, this.words.value, this.answer.value);
      this.ask(tree, answer, reviewTask(tree, position.mode, rows, answer));
    });
  }

  /**
   * @param {Tree} tree
   * @param {string} answer
   * @param {ReviewTask} task
   */
  ask(tree, answer, task) {
    const progress = byId("review-progress");
    progress.textContent = "Working…";
    const beThorough = () => this.ask(tree, answer, { ...task, isThorough: true });
    this.thinker.ask(
      task,
      (/** @type {Review | null} */ review) => {
        progress.textContent = review ? "" : "This browser cannot work out a review.";
        if (!review) return;
        const isRough = review.rows.some((row) => !row.isExact);
        const offer =
          isRough && !task.isThorough && button({ onclick: beThorough }, "Work it out exactly");
        const size = task.isThorough ? "too many" : `over ${EXACT_SIZE}`;
        const rough = `≈ marks an estimate, where ${size} answers were left.`;
        fill(
          byId("review-result"),
          reviewed(tree, answer, review),
          isRough && quiet(rough, offer && " Exact figures can take a few minutes."),
          offer,
        );
      },
      ({ row, share }) => {
        progress.textContent = `Working on row ${row + 1}: ${Math.floor(100 * share)}%`;
      },
    );
  }
}

/**
 * @param {Tree} tree
 * @param {Position} position
 * @param {string} typedWords
 * @param {string} typedAnswer
 */
function typedGame(tree, position, typedWords, typedAnswer) {
  const words = (typedWords.match(/[^\s,]+/g) ?? []).map((word) => playable(tree, word));
  if (!words.length) throw new InputError("Type the words that you played.");
  if (words.length > NO_LIMIT) throw new InputError(`A game has at most ${NO_LIMIT} words.`);
  const isBoard = words.join() === position.rows.map((row) => row.guess).join();
  if (isBoard && !isWon(position.rows) && !typedAnswer.trim()) {
    throw new InputError("This game is not won, so give its answer.");
  }
  const answer = typedAnswer.trim() ? playable(tree, typedAnswer) : words[words.length - 1];
  if (words.slice(0, -1).includes(answer)) {
    throw new InputError(`${display(answer)} is the answer, so no word can follow it.`);
  }
  const rows = words.map((guess) => ({ guess, code: score(guess, answer) }));
  for (const [at, { guess, code }] of rows.entries()) {
    if (ignoredHint(position.mode, guess, rows.slice(0, at))) {
      throw new InputError(
        `${capitalised(position.mode)} mode does not allow ${display(guess)} in row ${at + 1}.`,
      );
    }
    if (isBoard && code !== position.rows[at].code) {
      throw new InputError(`${display(answer)} does not give the colours of row ${at + 1}.`);
    }
  }
  return { rows, answer };
}

/**
 * An answer that is not on the list is added to it, with the smallest weight.
 * @param {Tree} tree
 * @param {import("../game/rules.js").Mode} mode
 * @param {import("../game/rules.js").Row[]} rows
 * @param {string} answer
 * @returns {ReviewTask}
 */
function reviewTask(tree, mode, rows, answer) {
  const game = gameFor(tree, mode);
  if (tree.weights && !tree.weights.has(answer)) {
    const least = [...tree.weights.values()].reduce((a, b) => (b && b < a ? b : a), Infinity);
    game.weights = new Map([...tree.weights, [answer, least]]);
  }
  const listed = new Set([...tree.answers, answer]);
  const pooled = new Set([...tree.pool, answer]);
  const words = [...new Set([...tree.guesses, answer])];
  game.pool = words.filter((word) => pooled.has(word));
  return { game, answers: words.filter((word) => listed.has(word)), rows, isThorough: false };
}

/**
 * @param {number} value
 * @param {boolean} isExact
 */
function figure(value, isExact, sign = "") {
  const size = Math.abs(value).toFixed(2);
  return `${isExact ? "" : "≈"}${sign && value < 0 && size !== "0.00" ? "−" : sign}${size}`;
}

/**
 * @param {Tree} tree
 * @param {string} answer
 * @param {Review} review
 */
function reviewed(tree, answer, { par, rows, toGo }) {
  const guesses = countGuesses(rows.length);
  const late = rows.length > tree.limit ? `, past the limit of ${tree.limit}` : "";
  const givenAway = rows.reduce((sum, row) => sum + row.givenAway, 0);
  const luck = rows.reduce((sum, row) => sum + row.luck, 0);
  const areExact = rows.slice(1).every((row) => row.isExact);
  const skill = givenAway || !areExact ? `${figure(givenAway, areExact)} guesses` : "nothing";
  const fortune = `${luck >= 0 ? "saved" : "cost"} you ${figure(luck, rows[0].isExact)}`;
  return [
    element("h2", {}, wordText(answer), `${isWon(rows) ? "" : " not found"} in ${guesses}${late}`),
    element(
      "p",
      {},
      ["With ", wordText(rows[0].guess), " first, the best play averages "],
      `${figure(par, rows[0].isExact)} guesses: that is par. You gave away ${skill}, and luck ${fortune}.`,
      !isWon(rows) && ` The game needed ${toGo.toFixed(2)} more on average.`,
    ),
    element("ol", { class: "reviewed" }, rows.map(reviewedRow)),
    risks(rows, tree.limit),
    !tree.answers.includes(answer) &&
      quiet(wordText(answer), " is not on the answer list, so the review counts it as one more."),
  ];
}

/** @param {ReviewedRow} row */
function reviewedRow(row) {
  const { best, guess, isExact } = row;
  const size = row.givenAway < 0.005 ? "under 0.01" : figure(row.givenAway, isExact);
  const cost = row.givenAway > 0 && `; yours gave away ${size}`;
  const verdict =
    best === guess
      ? `As good as any${isExact ? "" : " found"}`
      : best && [wordText(best), " was best", cost];
  return element(
    "li",
    {},
    tilePicture(row, "small"),
    element(
      "div",
      {},
      element("p", {}, verdict || "The opener is not judged"),
      quiet(
        `${count(row.candidates, "answer")} before; luck\u00a0${figure(row.luck, isExact, "+")}`,
      ),
    ),
  );
}

/**
 * A notice for each guess that is known to have let a certain win go.
 * @param {ReviewedRow[]} rows
 * @param {number} limit
 */
function risks(rows, limit) {
  const found = rows
    .filter((row) => row.isExact && !row.alwaysWins && (row.couldAlwaysWin || !row.best))
    .map(({ guess, best }) =>
      best
        ? [wordText(guess), " let a certain win go, which ", wordText(best), " would have kept."]
        : ["No play after ", wordText(guess), ` wins every game within ${limit}.`],
    );
  const counted = "Where a win was not certain, the figures count games played to the end.";
  return [
    found.map((risk) => notice("warning", risk)),
    rows.some((row) => !row.alwaysWins) && quiet(counted),
  ];
}
