// Starts the WebAssembly, and gives the list of settings with the ways in which the page names them.

import init, * as core from "./core/depthglass.js";

/** @import { Change, Controlled } from "./types.js" */

await init();

/** Every setting, in the order of the panel. */
export const schema = core.schema();

/** In kebab-case, with those for the right half. */
export const NAMES = schema.flatMap(({ name, comparable }) => (comparable ? [name, `compare-${name}`] : [name]));

/** @param {string} setting One that is a choice. Its values come with their labels. */
export const optionsOf = (setting) =>
  schema.flatMap(({ name, control }) => (name === setting && control.kind === "choice" ? control.options : []));

/** @param {string} setting */
export const choicesOf = (setting) => optionsOf(setting).map(([value]) => value);

/** @param {Controlled} figure */
export const showsScene = (figure) => (figure.given.figure ?? "scene") === "scene";

/** @param {string} name */
export const camelCase = (name) => name.replace(/-(.)/g, (_, letter) => letter.toUpperCase());
/** @param {string} name */
export const kebabCase = (name) => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

/** @param {object} values By their names as properties. */
export const changes = (values) => Object.entries(values).map(([name, value]) => change(kebabCase(name), value));

/**
 * @param {string} name
 * @param {unknown} value
 * @returns {Change}
 */
export function change(name, value) {
  if (typeof value === "boolean") return [name, value ? "on" : "off"];
  return [name, value === null || value === undefined ? null : String(value)];
}
