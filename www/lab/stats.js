// The table of statistics, with a column for each half of the picture.

import { h, setText } from "../dom.js";
import { counted, sized, timed } from "./format.js";

/** @import { Stats } from "../types.js" */

/** @typedef {[label: string, cell: (half: Stats) => string | undefined, style?: string]} Row */

/** @type {Row[]} Each is shown if a half has a value for it. */
const ROWS = [
  ["Fragments", (half) => counted(half.fragments)],
  ["Deepest list", (half) => (half.fragments === null ? undefined : counted(half.maxLayers))],
  ["Layers needed", (half) => (half.fragments === null ? counted(half.maxLayers) : undefined)],
  ["Lost fragments", (half) => (half.geometryPasses > 0 ? counted(half.lostFragments) : undefined), "alarming"],
  ["List memory", (half) => (half.listBytes > 0 ? sized(half.listBytes) : undefined)],
  ["Extra textures", (half) => (half.textureBytes > 0 ? sized(half.textureBytes) : undefined)],
  ["Wrong pixels", (half) => counted(half.wrongPixels), "alarming"],
  ["Resolution", (half) => (half.resolution < 1 ? `${Math.round(half.resolution * 100)}%` : undefined)],
  ["Drawn in parts", (half) => (half.parts > 1 ? counted(half.parts) : undefined)],
  ["Geometry passes", (half) => (half.geometryPasses > half.parts ? counted(half.geometryPasses) : undefined)],
];

/**
 * @param {HTMLElement} container
 * @param {Stats | null} stats
 */
export function showStats(container, stats) {
  container.hidden = !stats;
  if (!stats) return;
  const halves = stats.compare ? [stats, stats.compare] : [stats];

  const rows = ROWS.filter(([, cell]) => halves.some(cell));
  rows.push(["GPU time", (half) => timed(half.gpuMs)]);
  for (const pass of passNames(halves)) rows.push([pass, (half) => timed(half.passMs?.[pass]), "pass"]);

  const table = h("table");
  if (stats.compare) table.append(h("tr", {}, h("td"), h("th", {}, "Left"), h("th", {}, "Right")));
  for (const [label, cell, style = ""] of rows) {
    const cells = halves.map((half) => cell(half) ?? "–");
    const data = cells.map((text) => h("td", { class: text === "0" ? "zero" : "" }, text));
    table.append(h("tr", { class: style }, h("th", { scope: "row" }, label), ...data));
  }

  const untimed = stats.gpuMs === null ? "This device has no timestamp queries, so passes are not timed." : "";
  const remarks = new Set([untimed, ...halves.map((half) => half.sampling ?? "")]);
  container.replaceChildren(table, ...[...remarks].map((text) => h("p", {}, text)));
}

/**
 * How WebGPU or the device limits the methods in use.
 * @param {HTMLElement} container
 * @param {Stats | null} stats
 */
export function showNotes(container, stats) {
  const notes = new Set([stats?.note, stats?.compare?.note].flatMap((note) => note ?? []));
  const text = [...notes].join(" ");
  setText(container, text);
}

/**
 * The passes of both halves, in order. Each half ends with the same one.
 * @param {Stats[]} halves
 */
function passNames(halves) {
  const names = halves.map((half) => Object.keys(half.passMs ?? {}));
  return new Set([...names.flatMap((own) => own.slice(0, -1)), ...names[0].slice(-1)]);
}
