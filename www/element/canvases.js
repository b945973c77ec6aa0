// Lends canvases to the figures that are in a document. winit holds on to every canvas that it has
// seen, so one that stayed in a removed figure would keep all of that alive.

import { h } from "../dom.js";

const KEYS = "Arrow keys orbit, plus and minus zoom, and W, A, S and D fly.";

/** @type {HTMLCanvasElement[]} */
const spares = [];

export const createCanvas = () => h("canvas", { part: "canvas", role: "img", tabindex: "0", "aria-description": KEYS });

export const borrowCanvas = () => spares.pop() ?? createCanvas();

/** @param {HTMLCanvasElement} canvas It has no parent, and none of the figure's listeners. */
export const returnCanvas = (canvas) => spares.push(canvas);
