// The lab page: one figure, its panel and its statistics, kept in step with the address.

import { followAddress } from "./address.js";
import { createPanel } from "./panel.js";
import { showStats } from "./stats.js";

/** @import { DepthGlassElement } from "../depthglass.js" */

/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

const figure = /** @type {DepthGlassElement} */ (find("depth-glass"));
const startingPoints = [...find("nav").querySelectorAll("a")];

followAddress(figure, startingPoints);
find("#panel").append(...createPanel(figure));
figure.addEventListener("stats", () => showStats(find("#stats"), figure.stats));

// A starting point says what to look at, for as long as its settings hold.
figure.addEventListener("change", () => {
  const { given } = figure;
  const holds = (/** @type {HTMLAnchorElement} */ link) =>
    link.title && [...new URLSearchParams(link.search)].every(([name, text]) => given[name] === text);
  find("#story").textContent = startingPoints.find(holds)?.title ?? "";
});

// So that the keys work at once.
figure.addEventListener("ready", () => {
  if (document.activeElement !== document.body) return;
  figure.shadowRoot?.querySelector("canvas")?.focus({ preventScroll: true, focusVisible: false });
});
