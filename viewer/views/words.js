// The dialog in which the player says what they played: one word, or whole rows with their colours.

import { display, normalise } from "../game/alphabet.js";
import { InputError, playable } from "../game/notation.js";
import { cycled } from "../game/rules.js";
import { byId, element, fill, onEnter, reportingTo } from "./parts.js";
import { paintTile, tileButtons } from "./tiles.js";

/**
 * @import { Lists } from "../game/catalogue.js"
 * @import { Row } from "../game/rules.js"
 *
 * @typedef {{guess: string | null, code: string}} AskedRow
 * @typedef {{field: HTMLInputElement, code: string}} Line
 */

export class WordDialog {
  dialog = /** @type {HTMLDialogElement} */ (byId("word-dialog"));
  /** Reads the fields, and gives what is to be done once the dialog is closed. */
  read = () => () => {};

  /** @param {Lists} lists */
  constructor(lists) {
    this.lists = lists;
    byId("word-submit").addEventListener("click", () => this.submit());
    byId("word-cancel").addEventListener("click", () => this.dialog.close());
  }

  /**
   * @param {string | null} guess
   * @param {(word: string) => void} onWord
   */
  askWord(guess, onWord) {
    const field = wordField(guess, 0, "Which word did you play?");
    onEnter(field, () => this.submit());
    this.read = () => {
      const word = this.wordIn(field);
      return () => onWord(word);
    };
    this.open(false, [element("p", {}, field)], field);
  }

  /**
   * @param {AskedRow[]} rows
   * @param {number} size How many lines to offer. Those past the rows may stay empty.
   * @param {(rows: Row[]) => void} onRows
   * @param {number} focus
   */
  askRows(rows, size, onRows, focus = rows.findIndex((row) => !row.guess)) {
    const grey = "B".repeat(this.lists.length);
    const lines = Array.from({ length: size }, (_, at) => ({
      field: wordField(rows[at]?.guess ?? null, at, `Word ${at + 1}`),
      code: rows[at]?.code ?? grey,
    }));
    for (const [at, { field }] of lines.entries()) {
      // After a new word its colours are still to come, so Enter must not end the dialog.
      const next = () => (lines[at + 1]?.field ?? byId("word-submit")).focus();
      onEnter(field, () => (!rows[at]?.guess && field.value ? next() : this.submit()));
    }
    this.read = () => {
      const used = lines.filter(({ field, code }) => field.value.trim() || code !== grey);
      const read = used.map(({ field, code }) => ({ guess: this.wordIn(field), code }));
      return () => onRows(read);
    };
    const drawn = lines.map((line, at) => element("p", {}, line.field, this.tiles(line, at)));
    this.open(true, drawn, lines[focus].field);
  }

  /**
   * Tiles that show a line's word as it is typed, and set its colours.
   * @param {Line} line
   * @param {number} at
   */
  tiles(line, at) {
    const { length } = this.lists;
    const group = element("span", { class: "tiles", role: "group", "aria-label": `Row ${at + 1}` });
    const tap = (/** @type {number} */ place) => {
      line.code = cycled(line.code, place);
      paintTile(group.children[place], place, line.code[place]);
    };
    const draw = () => {
      const guess = [...normalise(line.field.value), ..." ".repeat(length)]
        .slice(0, length)
        .join("");
      fill(group, tileButtons({ guess, code: line.code }, `line-${at + 1}`, tap, true));
    };
    line.field.addEventListener("input", draw);
    draw();
    return group;
  }

  /**
   * @param {boolean} hasColours
   * @param {HTMLElement[]} lines
   * @param {HTMLElement} focused
   */
  open(hasColours, lines, focused) {
    fill(byId("word-fields"), lines);
    byId("word-title").textContent = `Which ${hasColours ? "words" : "word"} did you play?`;
    byId("word-submit").textContent = hasColours ? "Use these words" : "Use this word";
    byId("word-help").hidden = !hasColours;
    byId("word-error").textContent = "";
    this.dialog.showModal();
    focused.focus();
  }

  /** @param {HTMLInputElement} field */
  wordIn(field) {
    try {
      return playable(this.lists, field.value);
    } catch (error) {
      field.focus();
      throw field.value ? error : new InputError("Type the word.");
    }
  }

  submit() {
    reportingTo(byId("word-error"), () => {
      const use = this.read();
      this.dialog.close();
      use();
    });
  }
}

/**
 * @param {string | null} guess
 * @param {number} at
 * @param {string} label
 */
function wordField(guess, at, label) {
  const field = element("input", {
    id: at ? `word-input-${at + 1}` : "word-input",
    type: "text",
    value: display(guess ?? ""),
    dir: "auto",
    autocomplete: "off",
    autocapitalize: "characters",
    autocorrect: "off",
    spellcheck: false,
    enterkeyhint: "go",
    "aria-label": label,
    "aria-describedby": "word-error",
  });
  field.addEventListener("focus", () => field.select());
  return field;
}
