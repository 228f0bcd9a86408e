// A game's review, for any view to show. It depends only on the game, and changes no setting.

import { answerOf, isWon } from "../game/rules.js";
import { EXACT_SIZE } from "../search/analyst.js";
import { reviewTask } from "../search/turns.js";
import { button, count, countGuesses, element, fill, notice, quiet, wordText } from "./parts.js";
import { tilePicture } from "./tiles.js";

/**
 * @import { Review, ReviewedRow, ReviewTask } from "../search/review.js"
 * @import { Thinker } from "../search/thinker.js"
 * @import { Played } from "../search/turns.js"
 *
 * @typedef {ReviewedRow & {luck: number, isLuckExact: boolean}} ShownRow In hundredths of a guess.
 */

/**
 * Work out the review, in place of the thinker's other task, and fill `target` with it.
 * Throws an InputError if no word gives the game's colours.
 * @param {HTMLElement} target
 * @param {Thinker} thinker
 * @param {Played} played
 * @param {ReviewTask} task
 */
export function showReview(target, thinker, played, task = reviewTask(played)) {
  const progress = element("p", { class: "quiet", "aria-live": "off" }, "Working…");
  const beThorough = () => showReview(target, thinker, played, { ...task, isThorough: true });
  if (task.isThorough) target.lastElementChild?.replaceWith(progress);
  else fill(target, progress);
  thinker.ask(
    task,
    (/** @type {Review | null} */ review) => {
      if (!review) return fill(target, quiet("This browser cannot work out a review."));
      const isRough = [...review.rows, review.toGo].some(({ isExact }) => !isExact);
      const offer =
        isRough && !task.isThorough && button({ onclick: beThorough }, "Work it out exactly");
      const size = task.isThorough ? "too many" : `over ${EXACT_SIZE}`;
      const rough = `≈ marks an estimate, where ${size} words were left.`;
      fill(
        target,
        reviewParts(played, review),
        isRough && quiet(rough, offer && " Exact figures can take a few minutes."),
        offer,
      );
    },
    ({ row, share }) => {
      progress.textContent = `Working on row ${row + 1}: ${Math.floor(100 * share)}%`;
    },
  );
}

/**
 * A half goes up, as in Python, even where floating point has left it a little short.
 * @param {number} value
 */
function hundredths(value) {
  return Math.floor(value * 100 + 0.5001);
}

/**
 * The rows in figures that add up. Luck is what a guess was expected to leave, less what it left.
 * @param {Review} review
 * @returns {ShownRow[]}
 */
function shownRows({ rows, toGo }) {
  return rows.map((row, at) => {
    const next = rows[at + 1] ?? { ...toGo, givenAway: 0 };
    const average = hundredths(row.average);
    const luck = average - 100 - (hundredths(next.average) - hundredths(next.givenAway));
    const isLuckExact = row.isExact && next.isExact;
    return { ...row, average, givenAway: hundredths(row.givenAway), luck, isLuckExact };
  });
}

/**
 * `0.25` or `≈0.25`; with `sign`, `+0.25` or `−0.25`.
 * @param {number} value In hundredths.
 * @param {boolean} isExact
 */
function figure(value, isExact, sign = "") {
  const size = (Math.abs(value) / 100).toFixed(2);
  return `${isExact ? "" : "≈"}${sign && value < 0 ? "−" : sign}${size}`;
}

/**
 * @param {Played} played
 * @param {Review} review
 */
function reviewParts(played, review) {
  const { tree } = played;
  const rows = shownRows(review);
  const answer = answerOf(played);
  const late = rows.length > tree.limit ? `, past the limit of\u00a0${tree.limit}` : "";
  const result = answer ? [wordText(answer), !isWon(rows) && " not found"] : "Not solved";
  const { average, isExact } = review.toGo;
  const toGo = ` The game needed ${figure(hundredths(average), isExact)} more on average.`;
  return [
    element("h2", {}, result, ` in ${countGuesses(rows.length)}${late}`),
    element("p", {}, againstPar(rows), !isWon(rows) && toGo),
    element(
      "ol",
      { class: "reviewed" },
      rows.map((row, at) => reviewedRow(row, at + 1 === tree.limit)),
    ),
    risks(rows, tree.limit),
    new Set(tree.weights?.values()).size > 1 &&
      quiet("Each answer counts by how likely it is, so some that fit are poor guesses."),
    answer &&
      !tree.answers.includes(answer) &&
      quiet(
        wordText(answer),
        " is not on the answer list. Each guess is judged on the listed answers that fitted or, ",
        "once none did, on the unlisted words.",
      ),
  ];
}

/** @param {ShownRow[]} rows */
function againstPar(rows) {
  const [opener, ...later] = rows;
  const givenAway = later.reduce((sum, row) => sum + row.givenAway, 0);
  const luck = rows.reduce((sum, row) => sum + row.luck, 0);
  const areExact = later.every((row) => row.isExact);
  const isLuckExact = rows.every((row) => row.isLuckExact);
  const skill =
    givenAway || !areExact ? `away ${figure(givenAway, areExact)} guesses` : "no guesses away";
  return [
    ["With ", wordText(opener.guess), ` first, the ${opener.isFromTree ? "tree" : "best play"} `],
    `averages ${figure(opener.average, opener.isExact)} guesses: that is par. `,
    `You gave ${skill}, and luck ${luck >= 0 ? "saved" : "cost"} you ${figure(luck, isLuckExact)}.`,
  ];
}

/**
 * @param {ShownRow} row
 * @param {boolean} isLastGuess
 */
function reviewedRow(row, isLastGuess) {
  const words = count(row.candidates, row.areAnswers ? "answer" : "unlisted word");
  return element(
    "li",
    {},
    tilePicture(row, "small"),
    element(
      "div",
      {},
      element("p", {}, verdictOn(row, isLastGuess)),
      quiet(`${words} before; luck\u00a0${figure(row.luck, row.isLuckExact, "+")}`),
    ),
  );
}

/**
 * @param {ShownRow} row
 * @param {boolean} isLastGuess
 */
function verdictOn(row, isLastGuess) {
  const { best, guess, givenAway, isExact } = row;
  if (!best) return "The opener is not judged";
  if (row.isFromTree) return "The tree’s word";
  if (best === guess) return isExact ? "As good as any" : "As good as any found (≈)";
  const named = [wordText(best), isExact ? " was best" : " was the best found (≈)"];
  if (givenAway) return [named, `; yours gave away ${figure(givenAway, isExact)}`];
  if (isLastGuess) return [wordText(best), " was likelier to win"];
  return [named, row.couldAlwaysWin && !row.alwaysWins ? ", as it was safer" : ", by under 0.01"];
}

/**
 * A notice for each guess that is known to have let a certain win go.
 * @param {ShownRow[]} rows
 * @param {number} limit
 */
function risks(rows, limit) {
  const found = rows
    .filter((row) => row.isExact && !row.isFromTree)
    .filter((row) => !row.alwaysWins && (row.couldAlwaysWin || !row.best))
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
