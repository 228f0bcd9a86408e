// The dialog in which the player picks an opener.

import { normalise } from "../game/alphabet.js";
import { playable } from "../game/notation.js";
import { isAsStrict } from "../game/rules.js";
import {
  button,
  byId,
  count,
  element,
  fieldById,
  fill,
  onEnter,
  quiet,
  reportingTo,
  wordText,
} from "./parts.js";

/**
 * @import { Tree } from "../game/catalogue.js"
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

  draw() {
    const { catalogue, position } = this.session;
    const typed = normalise(this.search.value);
    const found = this.matches();
    /** @param {string} opener */
    const item = (opener) => {
      const tree = catalogue.find(opener, position.mode);
      const isCurrent = opener === catalogue.openerOf(position);
      const choose = () => this.choose(opener);
      return element(
        "li",
        {},
        button(
          { "data-once": "", "aria-current": isCurrent, onclick: choose },
          wordText(opener),
          " ",
          element(
            "span",
            {},
            tree && isAsStrict(tree.mode, position.mode) && tree.average.toFixed(3),
          ),
          " ",
          element("span", { class: "quiet" }, lossesOf(tree, position.mode)),
        ),
      );
    };
    const isOwn = !found.length && [...typed].length === catalogue.first.length;
    byId("opener-error").textContent = "";
    fill(
      byId("opener-list"),
      element("ul", {}, (isOwn ? [typed] : found).map(item)),
      !found.length && !isOwn && quiet("Type the whole word to open with it."),
    );
  }

  /** @param {string} typed */
  choose(typed) {
    reportingTo(byId("opener-error"), () => {
      const opener = playable(this.session.catalogue.first, typed);
      this.dialog.close();
      this.session.chooseOpener(opener);
    });
  }
}

/**
 * @param {Tree | null} tree
 * @param {import("../game/rules.js").Mode} mode
 */
function lossesOf(tree, mode) {
  if (!tree || !isAsStrict(tree.mode, mode)) return "no tree: guesses are worked out as you play";
  const lost = [
    tree.lostAnswers && count(tree.lostAnswers, "answer"),
    tree.lostOthers && count(tree.lostOthers, "unlisted word"),
  ].filter(Boolean);
  if (!lost.length) return tree.others.length ? "cannot lose" : "loses no answer";
  return `loses ${lost.join(" and ")}`;
}
