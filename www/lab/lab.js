// The lab page: one figure, its panel and its statistics, kept in step with the address.

import { DepthGlassElement } from "../depthglass.js";
import { followAddress } from "./address.js";
import { createPanel } from "./panel.js";
import { showStats } from "./stats.js";

const figure = document.querySelector("depth-glass");
const panel = document.getElementById("panel");
const stats = document.getElementById("stats");
if (!(figure instanceof DepthGlassElement) || !panel || !stats) throw new Error("The page is incomplete.");

followAddress(figure, document.querySelectorAll("nav a"));
panel.append(...createPanel(figure));
figure.addEventListener("stats", () => showStats(stats, figure.stats));

// So that the keys work at once.
figure.addEventListener("ready", () => {
  if (document.activeElement !== document.body) return;
  figure.shadowRoot?.querySelector("canvas")?.focus({ preventScroll: true, focusVisible: false });
});
