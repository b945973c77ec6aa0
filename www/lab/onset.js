// Beside the plates: the share of wrong pixels against distance, for the figure's own depth settings.

import { Viewer } from "../core/depthglass.js";
import { follow } from "../follow.js";
import { schema, showsScene } from "../schema.js";

/** @import { DepthGlassElement } from "../depthglass.js" */
/** @import { DiagramView } from "../diagram/view.js" */
/** @import { Change } from "../types.js" */

const NAMES = schema.filter(({ group }) => group === "Depth").flatMap(({ name }) => [name, `compare-${name}`]);

/**
 * @param {DepthGlassElement} figure
 * @param {HTMLElement} container
 */
export function followOnset(figure, container) {
  const viewer = new Viewer();
  /** @type {Promise<DiagramView> | undefined} */
  let view;
  let shown = "";

  follow(figure, "change", async () => {
    const { given } = figure;
    container.hidden = given.scene !== "plates" || Boolean(figure.model) || !showsScene(figure);
    /** @type {Change[]} */
    const changes = NAMES.map((name) => [name, given[name] ?? null]);
    if (container.hidden || shown === String(changes)) return;
    shown = String(changes);
    viewer.set([["figure", "onset"], ...changes]);
    view ??= import("../diagram/view.js").then(({ DiagramView }) => {
      const root = container.attachShadow({ mode: "open" });
      const created = new DiagramView(root, viewer, () => {});
      root.append(created.element);
      return created;
    });
    (await view).update();
    (await view).measure();
  });
}
