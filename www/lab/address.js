// Keeps the query string and the figure's settings the same.

import { DepthGlassElement } from "../depthglass.js";
import { throttled } from "../follow.js";
import { parseQuery, setAttributes, toQuery } from "../query.js";

/** What the lab itself decides, and so leaves out of its links. */
const OWN = { gestures: "all", probe: "on", controls: undefined, poster: undefined };

/** @param {DepthGlassElement} figure */
export const linkedSettings = (figure) => Object.entries(figure.given).filter(([name]) => !(name in OWN));

/** @param {DepthGlassElement} figure */
export function addressOf(figure) {
  const address = new URL(location.href);
  address.search = toQuery(linkedSettings(figure));
  return address;
}

/**
 * @param {DepthGlassElement} figure
 * @param {Iterable<HTMLAnchorElement>} links To this page, followed without loading it again.
 */
export function followAddress(figure, links) {
  const read = () => {
    const values = new Map([...parseQuery(location.search), ...Object.entries(OWN)]);
    setAttributes(figure, DepthGlassElement.observedAttributes, values);
    figure.reset();
  };

  const write = () => {
    const address = addressOf(figure);
    if (address.href !== location.href) history.replaceState(null, "", address);
  };

  read();
  addEventListener("popstate", read);
  figure.addEventListener("change", throttled(write));
  for (const link of links) {
    link.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      write();
      history.pushState(null, "", link.href);
      read();
    });
  }
}
