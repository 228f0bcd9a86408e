// Start-up, and the frame around the views: tabs, the opener, and the switches.

import { VIEWS, writeHash } from "./game/address.js";
import { advise } from "./game/advice.js";
import { display } from "./game/alphabet.js";
import { Catalogue } from "./game/catalogue.js";
import { split } from "./game/rules.js";
import { Session } from "./session.js";
import { offerInstall, offerWayBack } from "./site/install.js";
import { adopt, chooseMode, playWord } from "./state/actions.js";
import { openLink, toToday } from "./state/restore.js";
import { dayOf } from "./state/state.js";
import { recall, remember } from "./storage.js";
import { drawCard } from "./views/card.js";
import { drawExplore } from "./views/explore.js";
import { GamesView } from "./views/games.js";
import { byId, dayText, fieldById, fill, showOnly } from "./views/parts.js";
import { Picker } from "./views/picker.js";
import { PlayView } from "./views/play.js";
import { historyOf, mismatchOf, promiseIn } from "./views/promise.js";
import { Reviewer } from "./views/review.js";
import { dropDoubleTaps } from "./views/taps.js";
import { colourName } from "./views/tiles.js";

/** @import { PageData, Tree } from "./game/catalogue.js" */

class Page {
  view = "";
  /** How far each view was scrolled when it was left. @type {Map<string, number>} */
  scrolled = new Map();
  /** The tree and mode that a view was last drawn for. @type {Map<string, {tree: Tree, mode: string}>} */
  drawn = new Map();
  /** @type {Tree | null} */
  prepared = null;

  /** @param {Catalogue} catalogue */
  constructor(catalogue) {
    const session = new Session(catalogue, () => this.show());
    const workerSource = byId("worker-source").textContent ?? "";
    this.session = session;
    this.play = new PlayView(session, workerSource);
    this.games = new GamesView(session);
    this.reviewer = new Reviewer(session, workerSource);
    this.picker = new Picker(session);
    offerSwitch("colour-blind", () => {
      this.drawn.clear();
      this.reviewer.filledFrom = "";
      this.show();
    });
    offerSwitch("hint-mode", () => this.show());
    const [hard, ultra] = [fieldById("hard-mode"), fieldById("ultra-hard-mode")];
    hard.onchange = () => session.run(chooseMode, hard.checked ? "hard" : "normal");
    ultra.onchange = () => session.run(chooseMode, ultra.checked ? "ultra-hard" : "hard");
    byId("adopt-game").addEventListener("click", () => session.run(adopt));
    byId("todays-game").addEventListener("click", () => session.run(toToday));
    byId("print-card").addEventListener("click", () => print());
    addEventListener("beforeprint", () => this.draw("card"));
    document.addEventListener("click", (event) => this.followLink(event));
    // WebKit empties the fields of a page that it brings back, just after this event.
    window.addEventListener("pageshow", ({ persisted }) => {
      if (!persisted) return;
      this.reviewer.filledFrom = "";
      setTimeout(() => this.show());
    });
    history.scrollRestoration = "manual";
    this.show();
  }

  show() {
    const { position, catalogue } = this.session;
    const { view } = position;
    const isNewView = view !== this.view;
    if (isNewView && this.view) this.scrolled.set(this.view, scrollY);
    this.view = view;
    const tree = catalogue.treeFor(position);
    this.showFrame();
    this.showTree(tree);
    if (view === "explore" || view === "card") this.draw(view);
    if (view === "games") this.games.show();
    if (isNewView && this.scrolled.size) {
      scrollTo(0, view === "play" ? 0 : (this.scrolled.get(view) ?? 0));
    }
    if (view === "play") this.play.show(isNewView);
    if (view === "review") this.reviewer.show();
    if (this.prepared !== tree) this.prepare(tree);
  }

  /** The tabs, the switches, and whose game is on the board. */
  showFrame() {
    const { position, catalogue, state } = this.session;
    const { view, mode } = position;
    const { day, rows } = state.game;
    document.documentElement.classList.toggle("colour-blind", fieldById("colour-blind").checked);
    for (const name of VIEWS) {
      byId(`${name}-view`).hidden = name !== view;
      byId(`to-${name}`).setAttribute("href", writeHash({ ...position, view: name }));
      byId(`to-${name}`).setAttribute("aria-current", name === view ? "page" : "false");
    }
    byId("chosen-opener").textContent = display(catalogue.openerOf(position));
    fieldById("hard-mode").checked = mode !== "normal";
    fieldById("ultra-hard-mode").checked = mode === "ultra-hard";
    byId("link-error").textContent = state.warning;
    byId("whose-text").textContent = day ? `Your game of ${dayText(day)}.` : "From a link.";
    const offersUltra = mode === "ultra-hard" || catalogue.has("ultra-hard");
    showOnly({
      "link-error": state.warning !== "",
      "whose-game": view !== "games" && (!day || (day !== dayOf(state.now) && rows.length > 0)),
      "adopt-game": !day,
      "ultra-switch": offersUltra,
      "ultra-term": offersUltra,
      settings: view !== "games",
    });
  }

  /**
   * What every view says of the tree.
   * @param {Tree} tree
   */
  showTree(tree) {
    const { position, catalogue } = this.session;
    const opener = catalogue.openerOf(position);
    const showsTree = position.view === "explore" || position.view === "card";
    byId("tree-intro").classList.toggle("other-opener", opener !== tree.opener);
    fill(byId("other-tree"), showsTree && mismatchOf(tree, opener, position.mode));
    for (const item of document.querySelectorAll("[data-tree]")) {
      const owner = catalogue.trees[Number(item.getAttribute("data-tree"))];
      item.toggleAttribute("hidden", owner !== tree);
    }
    fillText({
      opener: display(tree.opener),
      promise: promiseIn(tree, position.mode),
      history: historyOf(tree),
      Y: colourName("Y"),
      G: colourName("G"),
    });
  }

  /**
   * Unpack the tree in short steps while the player reads, so that the second guess comes at once.
   * @param {Tree} tree
   */
  async prepare(tree) {
    const pause = (/** @type {number} */ ms) => new Promise((done) => setTimeout(done, ms));
    this.prepared = tree;
    await pause(50);
    const sizes = split(tree.opener, tree.answers);
    const size = (/** @type {string} */ code) => sizes.get(code)?.length ?? 0;
    const largest = [...tree.root.next.keys()].sort((a, b) => size(b) - size(a)).slice(0, 12);
    for (const code of largest) {
      await pause(0);
      if (this.prepared === tree) advise(tree, [{ guess: tree.opener, code }], tree.mode);
    }
  }

  /** @param {"explore" | "card"} view */
  draw(view) {
    const { mode } = this.session.position;
    const tree = this.session.catalogue.treeFor(this.session.position);
    const last = this.drawn.get(view);
    if (last?.tree === tree && last.mode === mode) return;
    this.drawn.set(view, { tree, mode });
    this.scrolled.delete(view);
    (view === "explore" ? drawExplore : drawCard)(tree, mode);
  }

  /**
   * A link to another game of the tree opens as any link does, in the player's mode.
   * @param {MouseEvent} event
   */
  followLink(event) {
    const link = event.target instanceof Element && event.target.closest('a[href^="#"]');
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const { session } = this;
    const address = `?${session.position.mode}${link.getAttribute("href")}`;
    if (link.closest("nav")) session.look(link.id.slice("to-".length));
    else if (link.hasAttribute("data-word"))
      session.run(playWord, link.getAttribute("data-word"), this.play.draft.colours());
    else session.run(openLink, address);
  }
}

/**
 * Fill each element with the text that its `data-text` names.
 * @param {Record<string, string>} texts
 */
function fillText(texts) {
  for (const target of document.querySelectorAll("[data-text]")) {
    target.textContent = texts[target.getAttribute("data-text") ?? ""];
  }
}

/**
 * A switch that every page remembers alike.
 * @param {string} id
 * @param {() => void} onChange
 */
function offerSwitch(id, onChange) {
  const box = fieldById(id);
  box.checked = recall(`guesstree-${id}`) === true;
  box.addEventListener("change", () => {
    remember(`guesstree-${id}`, box.checked);
    onChange();
  });
}

/**
 * Tell the style sheets about the words. East Asian letters, from U+2E80 on, are square.
 * @param {PageData} data
 */
function styleForWords({ alphabet, trees: [{ opener }] }) {
  const { style, classList } = document.documentElement;
  const { length } = [...opener];
  const isSquare = (opener.codePointAt(0) ?? 0) >= 0x2e80;
  style.setProperty("--letters", String(length));
  style.setProperty("--word-width", `${length * (isSquare ? 1.1 : 0.83)}em`);
  classList.toggle("right-to-left", alphabet.isRightToLeft);
  classList.add("scripted");
  // The fields show capitals, which the browser picks by language.
  const fields = document.querySelectorAll("#word-fields, #review-fields, input");
  for (const field of alphabet.hasDotlessI ? fields : []) field.setAttribute("lang", "tr");
}

function startPage() {
  /** @type {PageData} */
  const data = JSON.parse(byId("tree-data").textContent ?? "");
  styleForWords(data);
  dropDoubleTaps();
  new Page(new Catalogue(data));
  if (data.installs) offerInstall();
  else offerWayBack();
}

startPage();
