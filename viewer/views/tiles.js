// Rows of tiles, to look at or to tap, and the names of their colours.

import { display, tileLetters } from "../game/alphabet.js";
import { button, element } from "./parts.js";

/** @import { Row } from "../game/rules.js" */

/** @type {Record<string, string>[]} */
const PALETTES = [
  { B: "grey", Y: "yellow", G: "green" },
  { B: "grey", Y: "blue", G: "orange" },
];

/**
 * The tile's colour in the palette that is in use.
 * @param {string} tile
 */
export function colourName(tile) {
  return PALETTES[Number(document.documentElement.classList.contains("colour-blind"))][tile];
}

/** @param {string} code */
export function spokenCode(code) {
  return [...code].map(colourName).join(", ");
}

/**
 * @param {Row} row
 * @param {"small" | "tiny"} size
 */
export function tilePicture({ guess, code }, size) {
  const label = `${display(guess)}: ${spokenCode(code)}`;
  return element(
    "span",
    { class: `tiles ${size}`, role: "img", "aria-label": label },
    tileLetters(guess).map((letter, at) => element("span", { class: `tile ${code[at]}` }, letter)),
  );
}

/**
 * Tiles to tap. A mouse leaves nothing focused, so that Enter then enters the row.
 * @param {Row} row
 * @param {string} name
 * @param {(place: number) => void} onTap
 * @param {boolean} keepsFocus For a dialog, which would move if a phone's keyboard closed.
 */
export function tileButtons({ guess, code }, name, onTap, keepsFocus = false) {
  return tileLetters(guess).map((letter, place) => {
    const tile = button(
      {
        id: `${name}-tile-${place + 1}`,
        onclick: () => onTap(place),
        onmousedown: (event) => {
          event.preventDefault();
          const focused = document.activeElement;
          if (!keepsFocus && focused instanceof HTMLElement) focused.blur();
        },
      },
      letter,
    );
    paintTile(tile, place, code[place]);
    return tile;
  });
}

/**
 * @param {Element} tile
 * @param {number} place
 * @param {string} colour
 */
export function paintTile(tile, place, colour) {
  tile.className = `tile ${colour}`;
  tile.setAttribute(
    "aria-label",
    `Letter ${place + 1}, ${tile.textContent}: ${colourName(colour)}`,
  );
}
