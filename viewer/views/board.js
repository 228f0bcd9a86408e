// The rows already played, each still editable, and the help for a slip in one of them.

import { cycled } from "../game/rules.js";
import { act, rewind } from "../state/actions.js";
import {
  button,
  byId,
  count,
  element,
  fill,
  longList,
  masked,
  onDemand,
  quiet,
  wordText,
} from "./parts.js";
import { leftHeading, leftLists, stepSentences, stepSummary } from "./reasons.js";
import { colourName, tileButtons, tilePicture } from "./tiles.js";

/**
 * @import { Slip, Step } from "../game/advice.js"
 * @import { Session } from "../session.js"
 * @import { Turn } from "./notices.js"
 */

export class Board {
  /** A row's details are in a dialog, so that the rows never move. */
  dialog = /** @type {HTMLDialogElement} */ (byId("row-dialog"));

  /**
   * @param {Session} session
   * @param {(index: number) => void} askWord Asks for the word of a row.
   */
  constructor(session, askWord) {
    this.session = session;
    this.askWord = askWord;
    byId("row-close").addEventListener("click", () => this.dialog.close());
  }

  /** @param {Turn} turn */
  show(turn) {
    const { steps } = turn.advice;
    fill(
      byId("played-rows"),
      steps.map((step, index) => this.row(step, index, turn)),
    );
    byId("played-rows").hidden = !steps.length;
    this.showSlips(turn);
  }

  /**
   * While an accepted word fits, the colours may well be right, so no tile is ringed.
   * @param {Turn} turn
   */
  showSlips(turn) {
    const { slips, fits } = turn.advice;
    const list = () => longList("slips", slips, (slip) => this.slip(slip, turn), 2);
    const why = () => quiet("Changing the tile in the red ring would make listed answers fit.");
    byId("slip-help").hidden = !slips.length;
    fill(
      byId("slip-help"),
      fits ? onDemand("Is a colour wrong? See the likely slips", () => [why(), list()]) : list(),
    );
    if (slips.length && !fits) {
      const suspect = byId(`row-${slips[0].row + 1}-tile-${slips[0].tile + 1}`);
      suspect.classList.add("suspect");
      suspect.setAttribute("aria-label", `${suspect.getAttribute("aria-label")}, likeliest slip`);
    }
  }

  /**
   * @param {number} index
   * @param {string} code
   */
  recolour(index, code) {
    const rows = this.session.position.rows.map((row, at) =>
      at === index ? { ...row, code } : row,
    );
    this.session.run(act, { rows });
  }

  /**
   * @param {Step} step
   * @param {number} index
   * @param {Turn} turn
   */
  row(step, index, turn) {
    const name = `row-${index + 1}`;
    const tiles = element(
      "div",
      { class: "tiles", role: "group", "aria-label": `Row ${index + 1}` },
      tileButtons(step, name, (at) => this.recolour(index, cycled(step.code, at))),
    );
    const onclick = () => this.showDetails(step, index, turn);
    const about = { id: `${name}-reasons`, class: "reasons", "aria-haspopup": "dialog" };
    return element(
      "li",
      {},
      tiles,
      button({ ...about, "data-once": "", onclick }, stepSummary(step)),
    );
  }

  /**
   * @param {Step} step
   * @param {number} index
   * @param {Turn} turn
   */
  showDetails(step, index, turn) {
    const closing = (/** @type {() => void} */ action) => ({
      "data-once": "",
      onclick: () => {
        this.dialog.close();
        action();
      },
    });
    byId("row-title").textContent = `After row ${index + 1}: ${leftHeading(step)}`;
    fill(
      byId("row-details"),
      tilePicture(step, "small"),
      element("p", {}, stepSentences(step)),
      element(
        "div",
        { class: "tools" },
        button(
          closing(() => this.askWord(index)),
          "Change the word",
        ),
        button(
          closing(() => this.session.run(rewind, index)),
          "Go back to this row",
        ),
      ),
      leftLists(step, turn),
    );
    this.dialog.showModal();
  }

  /**
   * @param {Slip} slip
   * @param {Turn} turn
   */
  slip({ row, tile, code, candidates }, { position, hidden, keepsSecrets }) {
    const { guess } = position.rows[row];
    const picture = tilePicture({ guess, code }, "small");
    picture.children[tile].classList.add("suspect");
    const letter = wordText([...guess][tile]);
    const fitting =
      candidates.length === 1 && !keepsSecrets
        ? [wordText(masked(candidates[0], hidden)), " fits"]
        : count(candidates.length, "answer fits", "answers fit");
    return button(
      { "data-once": "", onclick: () => this.recolour(row, code) },
      picture,
      element(
        "span",
        {},
        element("b", {}, `Row ${row + 1}: `, letter, ` ${colourName(code[tile])}`),
        " ",
        element("span", { class: "quiet" }, fitting),
      ),
    );
  }
}
