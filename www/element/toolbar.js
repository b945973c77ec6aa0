// The two buttons on a picture: one holds its motion, and one undoes what the reader did to it.

import { h, setText } from "../dom.js";

/** @import { Controlled } from "../types.js" */

export class Toolbar {
  #pause = h("button", { type: "button", part: "button pause", hidden: "" });
  #reset = h("button", { type: "button", part: "button reset", hidden: "" }, "Reset");
  element = h("div", { class: "toolbar" }, this.#reset, this.#pause);
  isPaused = matchMedia("(prefers-reduced-motion: reduce)").matches;

  #figure;
  /** @type {Record<string, string> | undefined} The settings from before the reader touched it. */
  #untouched;

  /**
   * @param {Controlled} figure
   * @param {{canvas: HTMLElement}} stage Its canvas takes the focus from a button that goes away.
   * @param {() => void} onPause
   */
  constructor(figure, stage, onPause) {
    this.#figure = figure;
    for (const type of ["pointerdown", "keydown", "wheel"]) {
      figure.addEventListener(type, () => this.remember(), { capture: true, passive: true });
    }
    this.#pause.addEventListener("click", () => {
      this.isPaused = !this.isPaused;
      this.update();
      onPause();
    });
    this.#reset.addEventListener("click", () => {
      const unset = Object.keys(figure.given).map((name) => [name, null]);
      figure.set({ ...Object.fromEntries(unset), ...this.#untouched });
      this.forget();
      stage.canvas.focus({ preventScroll: true });
    });
  }

  /** Call this before a change that the reader makes. */
  remember() {
    this.#untouched ??= this.#figure.given;
  }

  /** Call this after a change that the author makes. */
  forget() {
    this.#untouched = undefined;
    this.#reset.hidden = true;
  }

  /** After a move of the camera, which can only bring the reset button. */
  followCamera() {
    if (this.#untouched && this.#reset.hidden) this.update();
  }

  update() {
    const { given } = this.#figure;
    this.#pause.hidden = given.animate !== "on";
    const action = this.isPaused ? "Play" : "Pause";
    setText(this.#pause, action);
    this.#reset.hidden = !this.#untouched || JSON.stringify(this.#untouched) === JSON.stringify(given);
  }
}
