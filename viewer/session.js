// The game in progress: every action on it, Undo, and its copies in the address and in storage.

import { modeIn, readAddress, writeAddress, writeHash } from "./game/address.js";
import { InputError, playable } from "./game/notation.js";
import { follow } from "./game/tree.js";
import { recall, remember, THIS_PAGE } from "./storage.js";

/**
 * @import { Position } from "./game/address.js"
 * @import { Catalogue } from "./game/catalogue.js"
 * @import { Mode } from "./game/rules.js"
 *
 * @typedef {object} Snapshot
 * @property {string} address
 * @property {{guess: string | null, text: string} | null} draft The colours being entered.
 * @property {number[]} assumed The rows whose word a paste did not give.
 *
 * @typedef {Snapshot & {undo: Snapshot[], time: number}} Saved `time` is that of the last action.
 */

const GAME_KEY = `${THIS_PAGE}game`;
const CHOICE_KEY = `${THIS_PAGE}choice`;
const MOST_UNDOS = 200;

/** A game that goes on over midnight is still today's, unless it has rested for so long. */
const REST_MS = 30 * 60 * 1000;

export class Session {
  /** What the player must be told about how this position came about. */
  warning = "";

  /**
   * @param {Catalogue} catalogue
   * @param {() => void} onChange
   */
  constructor(catalogue, onChange) {
    this.catalogue = catalogue;
    this.onChange = onChange;
    this.position = this.chosenStart();
    this.saved = fresh(writeAddress(this.position, catalogue));
  }

  /** Open the address. One that holds no rows goes on with today's game, if that agrees with it. */
  open() {
    const address = location.search + location.hash;
    /** @type {Saved | null} */
    const stored = recall(GAME_KEY);
    const isReload = Boolean(history.state?.undo);
    const kept = stored?.address === history.state?.address ? stored : history.state;
    if (this.load(isReload ? { ...kept, address } : fresh(address))) {
      const asked = this.position;
      const last = stored && this.read(stored.address);
      const agrees = (/** @type {Position} */ game) =>
        (asked.rows.length
          ? writeHash(game) === writeHash(asked)
          : !asked.word || asked.word === this.catalogue.openerOf(game)) &&
        (game.mode === asked.mode || (modeIn(address) === null && !hasBegun(asked)));
      const isCurrent = stored && (asked.rows.length || (last?.rows.length && !isOld(stored)));
      if (!isReload && last && agrees(last) && (isCurrent || stored.draft)) {
        this.set({ ...last, view: asked.view }, stored);
      } else if (!isReload && !hasBegun(asked)) {
        const start = this.chosenStart();
        this.set({ ...start, view: asked.view, mode: modeIn(address) ?? start.mode }, this.saved);
      }
      this.write("replaceState");
    }
    if (!this.putAwayOldGame()) this.onChange();

    addEventListener("popstate", () => {
      const { state } = history;
      const now = location.search + location.hash;
      if (this.load(state?.undo ? { ...state, address: now, time: Date.now() } : fresh(now))) {
        this.write("replaceState");
      }
      this.onChange();
    });
    document.addEventListener("visibilitychange", () => document.hidden || this.putAwayOldGame());
  }

  /**
   * An action of the player's, which Undo can take back.
   * @param {Partial<Position>} change
   * @param {Partial<Snapshot>} extras
   */
  act(change, extras = {}) {
    const { address, draft, assumed, undo } = this.saved;
    const position = { ...this.position, view: "play", ...change };
    const isEntry = position.rows.length > this.position.rows.length;
    const before = { address, draft: isEntry ? null : draft, assumed };
    this.move(position, {
      draft: position.rows.length === this.position.rows.length ? draft : null,
      assumed: assumed.filter((row) => row < position.rows.length),
      ...extras,
      undo: [...undo, before].slice(-MOST_UNDOS),
    });
  }

  /** @param {string} view */
  look(view) {
    this.move({ ...this.position, view }, this.saved);
  }

  /** @param {Snapshot["draft"]} draft */
  keepDraft(draft) {
    this.saved = { ...this.saved, draft, time: Date.now() };
    remember(GAME_KEY, this.saved); // not in the history, since WebKit limits its writes
  }

  /** A new game with the same opener if that has a tree, and otherwise with the chosen one. */
  restart() {
    const { catalogue, position } = this;
    const tree = catalogue.find(catalogue.openerOf(position), position.mode);
    const opener = tree?.opener ?? catalogue.openerOf(this.chosenStart());
    this.act(catalogue.start(opener, position.mode), { draft: null });
  }

  /** @param {string} opener */
  chooseOpener(opener) {
    const { mode, view } = this.position;
    remember(CHOICE_KEY, { opener, mode });
    this.act({ ...this.catalogue.start(opener, mode), view }, { draft: null });
  }

  /** @param {Mode} mode */
  chooseMode(mode) {
    remember(CHOICE_KEY, { opener: this.catalogue.openerOf(this.chosenStart()), mode });
    this.act({ mode, view: this.position.view });
  }

  get canUndo() {
    const { undo, draft } = this.saved;
    return undo.length > 0 || draft !== null || this.shortened() !== null;
  }

  /** Take back the colours being entered, else the last action, else the end of a linked game. */
  undo() {
    const { undo, draft, assumed } = this.saved;
    const last = undo.at(-1);
    const earlier = last && this.read(last.address);
    const isOwnDraft = draft !== null && draft.text !== last?.draft?.text;
    if (isOwnDraft) return this.move(this.position, { ...this.saved, draft: null });
    if (last && earlier) {
      if (earlier.mode !== this.position.mode) {
        remember(CHOICE_KEY, { ...recall(CHOICE_KEY), mode: earlier.mode });
      }
      return this.move({ ...earlier, view: "play" }, { ...last, undo: undo.slice(0, -1) });
    }
    const position = this.shortened() ?? this.position;
    const still = assumed.filter((row) => row < position.rows.length);
    this.move(position, { draft: null, assumed: still, undo: [] });
  }

  /**
   * The position in which row `index` was played. A word that is not the tree's stays chosen.
   * @param {number} index
   * @returns {Position}
   */
  before(index) {
    const { catalogue, position } = this;
    const { guess } = position.rows[index];
    if (!index) return catalogue.start(guess, position.mode);
    const rows = position.rows.slice(0, index);
    const isTrees = follow(catalogue.treeFor(position).root, rows)?.guess === guess;
    return { ...position, rows, word: isTrees ? null : guess };
  }

  /** The position without its last word or colours, or null at the start. */
  shortened() {
    const { rows, word, mode } = this.position;
    if (word && (rows.length || !this.catalogue.find(word, mode))) {
      return { ...this.position, word: null };
    }
    return rows.length ? this.before(rows.length - 1) : null;
  }

  chosenStart() {
    const { first } = this.catalogue;
    const { opener = first.opener, hard, ...choice } = recall(CHOICE_KEY) ?? {};
    const mode = choice.mode ?? (hard === undefined ? first.mode : hard ? "hard" : "normal");
    return this.catalogue.start(unlessRefused(() => playable(first, opener)) ?? first.opener, mode);
  }

  putAwayOldGame() {
    if (!(this.position.rows.length || this.saved.draft) || !isOld(this.saved)) return false;
    const day = new Date(this.saved.time).toLocaleDateString("en", {
      month: "long",
      day: "numeric",
    });
    this.restart();
    this.warning = `This is a new game. Undo brings back the one from ${day}.`;
    this.onChange();
    return true;
  }

  /** @param {string} address */
  read(address) {
    return unlessRefused(() => readAddress(address, this.catalogue));
  }

  /**
   * Take up a saved game, or the start if its address cannot be read.
   * @param {Saved} saved
   */
  load(saved) {
    this.warning = "";
    try {
      this.set(readAddress(saved.address, this.catalogue), saved);
      return true;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.set(this.chosenStart(), fresh(""));
      this.warning = `This link cannot be read, so the game starts afresh. ${error.message}`;
      return false;
    }
  }

  /**
   * @param {Position} position
   * @param {Omit<Saved, "address">} saved
   */
  set(position, saved) {
    this.position = position;
    this.saved = { ...saved, address: writeAddress(position, this.catalogue) };
  }

  /**
   * @param {Position} position
   * @param {Omit<Saved, "address" | "time">} saved
   */
  move(position, saved) {
    const { address, draft } = this.saved;
    if (draft) this.write("replaceState");
    this.warning = "";
    this.set(position, { ...saved, time: Date.now() });
    this.write(this.saved.address === address ? "replaceState" : "pushState");
    this.onChange();
  }

  /** @param {"pushState" | "replaceState"} how */
  write(how) {
    remember(GAME_KEY, this.saved);
    try {
      history[how](this.saved, "", location.href.split(/[?#]/)[0] + this.saved.address);
    } catch {
      // A sandboxed frame has no address to keep. The game goes on in memory.
    }
  }
}

/**
 * @param {string} address
 * @returns {Saved}
 */
function fresh(address) {
  return { address, draft: null, assumed: [], undo: [], time: Date.now() };
}

/** @param {Position} position */
function hasBegun({ rows, word }) {
  return rows.length > 0 || word !== null;
}

/** @param {Saved} saved */
function isOld({ time }) {
  return new Date(time).toDateString() !== new Date().toDateString() && Date.now() - time > REST_MS;
}

/**
 * @template T
 * @param {() => T} read
 */
function unlessRefused(read) {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
}
