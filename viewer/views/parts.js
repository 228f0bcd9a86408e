// The small pieces that every view is made of. Words enter the page as text nodes, never as markup.

import { display } from "../game/alphabet.js";
import { InputError } from "../game/notation.js";

/**
 * @typedef {Node | string | false | null | undefined | Children} Child
 * @typedef {Array<Child>} Children
 * @typedef {Record<string, string | number | boolean | ((event: Event) => unknown)>} Attributes
 */

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
export function fieldById(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * An element. An attribute named `on...` is a listener; false and null children are left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Children} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made.addEventListener(name.slice(2), value);
    else made.setAttribute(name, String(value));
  }
  fill(made, children);
  return made;
}

/**
 * @param {Element} parent
 * @param {Children} children
 */
export function fill(parent, ...children) {
  /** @param {Child} child */
  function add(child) {
    if (Array.isArray(child)) child.forEach(add);
    else if (child) parent.append(child);
  }
  parent.replaceChildren();
  add(children);
}

/**
 * @param {Attributes} attributes
 * @param {Children} children
 */
export function button(attributes, ...children) {
  return element("button", { type: "button", ...attributes }, children);
}

/** @param {Children} children */
export function quiet(...children) {
  return element("p", { class: "quiet" }, children);
}

/**
 * @param {"plain" | "info" | "warning"} kind
 * @param {Children} children
 */
export function notice(kind, ...children) {
  return element("p", { class: `notice ${kind}` }, children);
}

/** @param {string} text */
export function capitalised(text) {
  return text[0].toUpperCase() + text.slice(1);
}

/** @param {number} value */
export function number(value) {
  return String(value).replace(/\B(?=(\d{3})+$)/g, ",");
}

/**
 * `1 word`, `2,309 words`.
 * @param {number} value
 * @param {string} noun
 */
export function count(value, noun, plural = `${noun}s`) {
  return `${number(value)} ${value === 1 ? noun : plural}`;
}

/** @param {number} value */
export function countGuesses(value) {
  return count(value, "guess", "guesses");
}

/**
 * `b****` for a word in the set `hidden`, and otherwise the word.
 * @param {string} word
 * @param {Set<string>} hidden
 */
export function masked(word, hidden) {
  return hidden.has(word) ? [...word].fill("*", 1).join("") : word;
}

/**
 * The words to mask: the avoided ones, less those that the player is to play or has typed.
 * @param {{avoided: Set<string>}} tree
 * @param {(string | null)[]} shown
 */
export function hiddenWords(tree, ...shown) {
  return new Set([...tree.avoided].filter((word) => !shown.includes(word)));
}

/**
 * A word in a sentence, kept from changing the direction of the text around it.
 * @param {string} word
 */
export function wordText(word) {
  return element("bdi", { class: "word" }, display(word));
}

/**
 * A list of the first few things, with a button that shows many more each time.
 * @template Thing
 * @param {string} kind The list's class.
 * @param {Thing[]} things
 * @param {(thing: Thing) => Child} itemFor
 * @param {number} first
 */
export function longList(kind, things, itemFor, first) {
  const list = element("ul", { class: kind });
  const more = button({ class: "more", onclick: () => focusQuietly(extend(3000)) });
  /** @param {number} size */
  function extend(size) {
    const shown = list.children.length;
    const items = things.slice(shown, shown + size).map((one) => element("li", {}, itemFor(one)));
    list.append(...items);
    more.hidden = list.children.length === things.length;
    more.textContent = `and ${number(things.length - list.children.length)} more`;
    return items[0];
  }
  extend(things.length <= first * 1.25 ? things.length : first);
  return [list, more];
}

/** @param {HTMLElement} target */
export function focusQuietly(target) {
  target.tabIndex = -1;
  target.focus({ preventScroll: true });
}

/**
 * `Wed 4 Mar`, or `4 Mar 2026`. Loading the browser's own date formats would slow the first screen.
 * @param {string} day
 */
export function dayText(day, hasYear = false) {
  const [weekday, date, month, year] = new Date(day).toUTCString().split(/,? /);
  return (hasYear ? [Number(date), month, year] : [weekday, Number(date), month]).join(" ");
}

/**
 * A bar and its number, as a cell of a histogram.
 * @param {number} size
 * @param {number} longest
 */
export function bar(size, longest) {
  const drawn = element("span", { class: "bar" });
  drawn.style.setProperty("--share", String(size / longest));
  return element("td", {}, size > 0 && drawn, number(size));
}

/** @param {string[][]} pairs Each has a name and its value. */
export function figureList(pairs) {
  return pairs.map(([name, value]) =>
    element("div", {}, element("dt", {}, name), element("dd", {}, value)),
  );
}

/**
 * Show the elements that are true and hide the rest.
 * @param {Record<string, boolean>} shown By id.
 */
export function showOnly(shown) {
  for (const [id, isShown] of Object.entries(shown)) byId(id).hidden = !isShown;
}

/**
 * A disclosure whose content is made when it is first opened.
 * @param {Child} summary
 * @param {() => Child} makeContent
 */
export function onDemand(summary, makeContent) {
  const details = element("details", {}, element("summary", {}, summary));
  const draw = () => details.append(element("div", {}, makeContent()));
  details.addEventListener("toggle", draw, { once: true });
  return details;
}

/**
 * Run `action`; if it refuses its input, say why in `message`.
 * @param {HTMLElement} message
 * @param {() => void} action
 */
export function reportingTo(message, action) {
  try {
    message.textContent = "";
    action();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    message.textContent = error.message;
  }
}

/**
 * Make Enter in a field act as its button. A form would not, in a sandboxed frame.
 * @param {HTMLElement} fields A field, or an element that holds some.
 * @param {() => void} action
 */
export function onEnter(fields, action) {
  fields.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    if (!event.repeat) action();
  });
}
