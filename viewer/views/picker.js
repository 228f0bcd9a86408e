// The dialog in which the player picks an opener.

import { normalise } from "../game/alphabet.js";
import { playable } from "../game/notation.js";
import { isAsStrict } from "../game/rules.js";
import { chooseOpener } from "../state/actions.js";
import {
  button,
  byId,
  element,
  fieldById,
  fill,
  onEnter,
  quiet,
  reportingTo,
  wordText,
} from "./parts.js";
import { lossesOf } from "./promise.js";

/**
 * @import { Session } from "../session.js"
 */

export class Picker {
  dialog = /** @type {HTMLDialogElement} */ (byId("opener-dialog"));
  search = fieldById("opener-search");

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    this.openers = [...new Set(session.catalogue.trees.map((tree) => tree.opener))].sort();
    byId("pick-opener").hidden = this.openers.length < 2;
    byId("pick-opener").addEventListener("click", () => this.open());
    byId("opener-cancel").addEventListener("click", () => this.dialog.close());
    this.search.addEventListener("input", () => this.draw());
    byId("by-average").addEventListener("change", () => {
      this.draw();
      byId("opener-list").scrollTo(0, 0);
    });
    onEnter(this.search, () => {
      const found = this.matches();
      this.choose(found.length === 1 ? found[0] : this.search.value);
    });
  }

  open() {
    this.search.value = "";
    const { mode } = this.session.position;
    byId("opener-title").textContent = `Your opener, in ${mode} mode`;
    this.draw();
    this.dialog.showModal();
    const current = byId("opener-list").querySelector("[aria-current=true]");
    current?.scrollIntoView({ block: "center" });
  }

  matches() {
    return this.openers.filter((opener) => opener.startsWith(normalise(this.search.value)));
  }

  /**
   * The opener's tree, if the player's mode allows it.
   * @param {string} opener
   */
  treeOf(opener) {
    const { mode } = this.session.position;
    const tree = this.session.catalogue.find(opener, mode);
    return tree && isAsStrict(tree.mode, mode) ? tree : null;
  }

  draw() {
    const typed = normalise(this.search.value);
    const found = this.matches();
    const average = (/** @type {string} */ opener) =>
      this.treeOf(opener)?.average ?? Number.MAX_VALUE;
    if (fieldById("by-average").checked) found.sort((a, b) => average(a) - average(b));
    const isOwn = !found.length && [...typed].length === this.session.catalogue.first.length;
    byId("opener-error").textContent = "";
    fill(
      byId("opener-list"),
      element(
        "ul",
        {},
        (isOwn ? [typed] : found).map((opener) => this.item(opener)),
      ),
      !found.length && !isOwn && quiet("Type the whole word to open with it."),
    );
  }

  /** @param {string} opener */
  item(opener) {
    const tree = this.treeOf(opener);
    const isCurrent = opener === this.session.state.settings.opener;
    const losses = tree ? lossesOf(tree) : "no tree: guesses are worked out as you play";
    return element(
      "li",
      {},
      button(
        { "data-once": "", "aria-current": isCurrent, onclick: () => this.choose(opener) },
        wordText(opener),
        " ",
        element("span", {}, tree?.average.toFixed(3)),
        " ",
        element("span", { class: tree?.lostAnswers ? "quiet loses" : "quiet" }, losses),
      ),
    );
  }

  /** @param {string} typed */
  choose(typed) {
    reportingTo(byId("opener-error"), () => {
      const opener = playable(this.session.catalogue.first, typed);
      this.dialog.close();
      this.session.run(chooseOpener, opener);
    });
  }
}
