// The row being entered: its tiles and its text field, kept in step.

class Draft {
  /** `onCodes` gets the codes entered, which are several when a whole game is pasted. */
  constructor(length, onCodes) {
    this.length = length;
    this.onCodes = onCodes;
    this.input = byId("code-input");
    this.input.placeholder = "BYG".repeat(4).slice(0, length);
    this.input.size = length + 2;
    this.input.addEventListener("input", () => this.paint());
    byId("all-green").addEventListener("click", () => onCodes(["G".repeat(length)]));
    byId("code-form").addEventListener("submit", (event) => {
      event.preventDefault();
      reportingTo(byId("code-error"), () => onCodes([this.entered()]));
    });
    document.addEventListener("keydown", (event) => this.key(event));
    document.addEventListener("paste", (event) => this.paste(event));
  }

  /** Put `guess` on the tiles, or hide them for null. Colours are kept only if asked. */
  show(guess, keepColours) {
    byId("code-form").hidden = guess === null;
    if (!keepColours) this.input.value = "";
    if (guess === null) return;
    fill(
      byId("draft-tiles"),
      tileButtons(guess, this.code(), "draft", (place) => this.tap(place)),
    );
    this.paint();
  }

  /** The colours on the tiles: what is typed so far, and grey for the rest. */
  code() {
    const typed = readTiles(this.input.value);
    return Array.from({ length: this.length }, (_, place) => typed[place] ?? "B").join("");
  }

  entered() {
    return this.input.value.trim() ? readCode(this.input.value, this.length) : this.code();
  }

  paint() {
    const code = this.code();
    [...byId("draft-tiles").children].forEach((tile, place) => paintTile(tile, place, code[place]));
    byId("code-error").textContent = "";
  }

  tap(place) {
    this.input.value = cycled(this.code(), place);
    this.paint();
  }

  /** Whether typing outside any field is meant for this row. */
  isListening() {
    return this.input.offsetParent !== null && !byId("word-dialog").open;
  }

  key(event) {
    if (!this.isListening() || event.target === this.input) return;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const isColour = event.key.length === 1 && readTiles(event.key)[0];
    if (isColour || event.key === "Backspace") {
      this.input.focus(); // the key then lands in the field
      if (isColour && isCode(this.input.value, this.length)) this.input.select();
      else this.input.setSelectionRange(this.input.value.length, this.input.value.length);
    } else if (event.key === "Enter" && !event.target.closest("a, button, summary, input")) {
      event.preventDefault();
      byId("submit-code").click();
    }
  }

  /** One pasted row goes on the tiles. A shared game, heading and all, is played through. */
  paste(event) {
    if (!this.isListening()) return;
    const lines = event.clipboardData.getData("text").split(/[\r\n]+/);
    const codes = lines.filter((line) => isCode(line, this.length));
    if (!codes.length) return;
    event.preventDefault();
    const read = codes.map((code) => readCode(code, this.length));
    if (read.length > 1) return reportingTo(byId("code-error"), () => this.onCodes(read));
    this.input.value = read[0];
    this.input.focus();
    this.paint();
  }
}
