// The controls that the setting `controls` names, for the inside of an element.

import { h } from "../dom.js";
import { follow } from "../follow.js";
import { schema } from "../schema.js";
import { createPanel } from "./panel.js";
import { createRow } from "./row.js";

/** @import { Controlled } from "../types.js" */

export { styles } from "./styles.js";

/**
 * @param {Controlled} figure
 * @param {string} names Or "all".
 * @param {AbortSignal} signal Stops them from following the figure.
 */
export function createControls(figure, names, signal) {
  if (names === "all") return createPanel(figure, signal);
  const rows = names.split(" ").flatMap((name) => {
    const half = Number(name.startsWith("compare-"));
    const own = schema.filter((setting) => name === (half ? `compare-${setting.name}` : setting.name));
    return own.map((setting) => {
      const row = createRow(figure, setting, half, half ? `${setting.label}, right` : setting.label);
      return { ...row, element: h("fieldset", {}, row.element), name: setting.name, half };
    });
  });

  const refresh = () => {
    const { readings } = figure;
    for (const { element, show, name, half } of rows) {
      show((readings[half] ?? readings[0])[name]);
      // Not hidden, which would move the others and resize the picture.
      element.disabled = !readings.some((reading) => reading[name].applies);
    }
  };
  refresh();
  follow(figure, "change", refresh, signal);
  return rows.map((row) => row.element);
}
