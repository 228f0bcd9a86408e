// The row being entered: its tiles and its text field, kept in step.

import { normalise } from "../game/alphabet.js";
import { InputError, isCode, readCode, readShare, readTiles, readTyped } from "../game/notation.js";
import { cycled } from "../game/rules.js";
import { byId, fieldById, fill, onEnter, reportingTo } from "./parts.js";
import { colourName, paintTile, tileButtons } from "./tiles.js";

/**
 * @import { EnteredRow } from "../game/notation.js"
 *
 * @typedef {object} Listener
 * @property {(rows: EnteredRow[]) => void} onRows For rows that go on from those on the board.
 * @property {(rows: EnteredRow[]) => void} onGame For a whole game that is pasted.
 * @property {(word: string, colours: string) => void} onWord For a word of the player's own.
 * @property {(text: string) => void} onText
 */

export class Draft {
  input = fieldById("code-input");
  /** @type {string | null} */
  guess = null;
  /** The last whole code in the field. It still counts if a word is typed over it. */
  tapped = "";

  /**
   * @param {number} length
   * @param {Listener} listener
   */
  constructor(length, listener) {
    this.length = length;
    this.listener = listener;
    this.input.placeholder = "BYG".repeat(4).slice(0, length);
    const reporting = (/** @type {() => void} */ action) => () =>
      reportingTo(byId("code-error"), action);
    const submit = reporting(() => this.submit(false));
    const win = () => listener.onRows([{ word: this.word(), code: "G".repeat(length) }]);
    byId("all-green").addEventListener("click", reporting(win));
    byId("submit-code").addEventListener(
      "click",
      reporting(() => this.submit(true)),
    );
    onEnter(this.input, submit);
    document.addEventListener("keydown", (event) => this.key(event, submit));
    document.addEventListener("paste", (event) =>
      this.take(event, event.clipboardData?.getData("text")),
    );
    // Phone keyboards insert their clipboard as if it were typed, with or without this event's data.
    this.input.addEventListener("beforeinput", (event) => this.take(event, event.data));
    this.input.addEventListener("input", (event) => {
      if (this.take(event, this.input.value, 2)) return;
      this.changed();
    });
  }

  /**
   * @param {string | null} guess Null leaves the tiles blank, while the word is being worked out.
   * @param {string} text
   */
  show(guess, text) {
    this.guess = guess;
    if (this.input.value !== text) [this.input.value, this.tapped] = [text, ""];
    this.noteColours();
    const tap = (/** @type {number} */ place) =>
      reportingTo(byId("code-error"), () => this.colour(cycled(this.code(), place)));
    const row = { guess: guess ?? " ".repeat(this.length), code: this.code() };
    const tiles = tileButtons(row, "draft", tap);
    for (const control of [...tiles, fieldById("all-green"), fieldById("submit-code")]) {
      control.disabled = guess === null;
    }
    fill(byId("draft-tiles"), tiles);
    byId("code-error").textContent = "";
  }

  /** The colours on the tiles, or "" if none have been given. */
  colours() {
    const { value } = this.input;
    const parts = [value, ...value.split(/\s+/).reverse()].map(readTiles);
    const typed = parts.find((tiles) => tiles.length && tiles.every(Boolean))?.join("");
    return typed ? typed.padEnd(this.length, "B").slice(0, this.length) : this.tapped;
  }

  code() {
    return this.colours() || "B".repeat(this.length);
  }

  /** The word that is typed and not yet entered, if there is one. */
  word() {
    const { value } = this.input;
    const words = value.split(/\s+/).filter((part) => !readTiles(part).every(Boolean));
    if (words.length > 1 || readShare(value, this.length).length > 1) {
      throw new InputError("Press Next to enter what you have typed, or clear it.");
    }
    return words[0] ?? null;
  }

  /**
   * Only the button enters an untouched row, since Enter is easily pressed once too often.
   * @param {boolean} isByButton
   */
  submit(isByButton) {
    const { length, listener } = this;
    const text = this.input.value.trim();
    if (!text && !isByButton) {
      throw new InputError(`No colours yet. If all are ${colourName("B")}, press Next.`);
    }
    const rows = readTyped(text || this.code(), length);
    if (rows.length) listener.onRows(rows);
    else if ([...normalise(text)].length === length) this.submitWord(text, this.tapped);
    else listener.onRows([{ word: null, code: readCode(text.split(/\s+/).at(-1) ?? "", length) }]);
  }

  /**
   * What is refused as a word may have been meant as colours.
   * @param {string} text
   * @param {string} colours
   */
  submitWord(text, colours) {
    try {
      this.listener.onWord(text, colours);
    } catch (error) {
      if (error instanceof InputError) error.message += " For colours, use B, Y and G.";
      throw error;
    }
  }

  /**
   * Put these colours on the tiles. They are for the word in the field, if it has one.
   * @param {string} code
   */
  colour(code) {
    const word = this.word();
    if (word) return this.submitWord(word, code);
    this.input.value = code;
    this.changed();
  }

  noteColours() {
    const { value } = this.input;
    if (!value || isCode(value, this.length)) this.tapped = value && this.code();
  }

  changed() {
    this.noteColours();
    const code = this.code();
    for (const [place, tile] of [...byId("draft-tiles").children].entries()) {
      paintTile(tile, place, code[place]);
    }
    byId("code-error").textContent = "";
    this.listener.onText(this.input.value);
  }

  /** Whether typing or pasting outside any field is meant for the game. */
  isListening() {
    return !byId("play-view").hidden && !document.querySelector("dialog[open]");
  }

  /**
   * @param {KeyboardEvent} event
   * @param {() => void} submit
   */
  key(event, submit) {
    const { input } = this;
    if (!this.isListening() || !input.offsetParent || event.target === input) return;
    if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
    const isSign = /^\S$/u.test(event.key);
    const isOnControl = document.activeElement?.closest("a, button, summary, input");
    if (isSign || event.key === "Backspace") {
      input.focus(); // the key then lands in the field
      if (isSign && isCode(input.value, this.length)) input.select();
      else input.setSelectionRange(input.value.length, input.value.length);
    } else if (event.key === "Enter" && !isOnControl) {
      event.preventDefault();
      if (!event.repeat) submit();
    }
  }

  /**
   * One pasted row for this word goes on the tiles. Any more, heading and all, is played.
   * @param {Event} event
   * @param {string | null | undefined} text
   * @param {number} least The fewest rows that are worth taking.
   */
  take(event, text, least = 1) {
    const isTyping = event.type !== "paste" && !/[⬛⬜🟨🟦🟩🟧:\n]/u.test(text ?? "");
    const isShort = event.type !== "paste" && [...(text ?? "")].length < least * this.length;
    if (!text || isTyping || isShort || !this.isListening()) return false;
    let isTaken = false;
    reportingTo(byId("code-error"), () => {
      const rows = readShare(text, this.length);
      if (rows.length < least) return;
      isTaken = true;
      event.preventDefault();
      const [{ word, code }] = rows;
      if (rows.length > 1) this.listener.onGame(rows);
      else if (word && normalise(word) !== this.guess) this.listener.onRows(rows);
      else {
        this.colour(code);
        this.input.focus();
      }
    });
    const isRefused = event.type !== "input" && Boolean(byId("code-error").textContent);
    if (isRefused) event.preventDefault();
    return isTaken;
  }
}
