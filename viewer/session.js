// Joins the state to the browser: its storage, its address and history, and its clock.

import { writeAddress } from "./game/address.js";
import { restore, travel, wake } from "./state/restore.js";
import { dayOf } from "./state/state.js";
import { MEMORY_PARTS, memoryOf } from "./state/stored.js";
import { recall, remember, THIS_PAGE } from "./storage.js";

/**
 * @import { Position } from "./game/address.js"
 * @import { Catalogue } from "./game/catalogue.js"
 * @import { State } from "./state/state.js"
 */

export class Session {
  /** False once the browser has refused to store something. The state then lasts for this visit. */
  canStore = true;

  /**
   * @param {Catalogue} catalogue
   * @param {() => void} onChange
   */
  constructor(catalogue, onChange) {
    this.catalogue = catalogue;
    this.onChange = onChange;
    this.state = restore(this.memory(), currentAddress(), currentMark(), catalogue, Date.now());
    this.writeHistory("replaceState");

    addEventListener("popstate", () => {
      this.update((state) => travel(state, currentAddress(), currentMark()));
      this.writeHistory("replaceState");
      onChange();
    });
    const comeBack = () => {
      const before = outline(this.state);
      this.update(wake);
      if (outline(this.state) === before) return;
      this.writeHistory("replaceState");
      onChange();
    };
    addEventListener("focus", comeBack);
    document.addEventListener("visibilitychange", () => document.hidden || comeBack());
  }

  /** @returns {Position} */
  get position() {
    const { game, view } = this.state;
    return { rows: game.rows, word: game.word, mode: game.mode, view };
  }

  get address() {
    return writeAddress(this.position, this.catalogue);
  }

  /**
   * Carry out one of the actions in state/, and show the result.
   * @template {unknown[]} Details
   * @param {(state: State, ...details: Details) => State} action
   * @param {Details} details
   */
  run(action, ...details) {
    const { address } = this;
    this.update((state) => action(state, ...details));
    this.writeHistory(this.address === address ? "replaceState" : "pushState");
    this.onChange();
  }

  /** @param {string} view */
  look(view) {
    this.run((state) => ({ ...state, view, warning: "" }));
  }

  /**
   * Change the state and store it, but show nothing. Storage is read first, since another tab may
   * have written to it.
   * @param {(state: State) => State} change
   */
  update(change) {
    const before = { ...this.state, ...(this.canStore && this.memory()), now: Date.now() };
    this.state = change(before);
    const changed = MEMORY_PARTS.filter((part) => this.state[part] !== before[part]);
    for (const part of changed) this.canStore &&= remember(this.keyOf(part), this.state[part]);
  }

  memory() {
    const stored = Object.fromEntries(MEMORY_PARTS.map((part) => [part, recall(this.keyOf(part))]));
    const [choice, game] = [recall(`${THIS_PAGE}choice`), recall(`${THIS_PAGE}game`)];
    return memoryOf({ ...stored, choice, game }, this.catalogue);
  }

  /**
   * A page for words of another length may take this one's place, and must not drop its games.
   * @param {string} part
   */
  keyOf(part) {
    return `${THIS_PAGE}${this.catalogue.first.length}:${part}`;
  }

  /** @param {"pushState" | "replaceState"} how */
  writeHistory(how) {
    const { id, day } = this.state.game;
    try {
      history[how]({ id, day }, "", pageAddress() + this.address);
    } catch {
      // A sandboxed frame has no address to keep.
    }
  }
}

/**
 * What another tab or a new day may change.
 * @param {State} state
 */
function outline({ game, games, now }) {
  return [game.id, game.time, games.length, games.at(-1)?.time, dayOf(now)].join();
}

/** The address of the page itself, with no game in it. */
export function pageAddress() {
  return location.href.split(/[?#]/)[0];
}

function currentAddress() {
  return location.search + location.hash;
}

/** The first version of the page marked its entries with a time alone. */
function currentMark() {
  const { id, day, time } = history.state ?? {};
  return id ? { id, day } : time ? { id: time, day: dayOf(time) } : null;
}
