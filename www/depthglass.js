// Defines <depth-glass>. The settings and the picture live in Rust; this binds them to the page.

import * as core from "./core/depthglass.js";
import { h, setText } from "./dom.js";
import { Controls } from "./element/controls.js";
import { followLinks } from "./element/links.js";
import { ModelSlot } from "./element/model-slot.js";
import { Presence } from "./element/presence.js";
import { Requests } from "./element/requests.js";
import { watchSize } from "./element/size.js";
import { Stage } from "./element/stage.js";
import { styles } from "./element/styles.js";
import { Toolbar } from "./element/toolbar.js";
import { camelCase, change, changes, choicesOf, kebabCase, NAMES, schema } from "./schema.js";

/** @import { DiagramView } from "./diagram/view.js" */
/** @import { DroppedFile, Notify, Stats, Trial } from "./types.js" */

export { schema };

/**
 * Metres between the stored values on either side of `distance`. It needs no GPU.
 * @param {{depth?: string, depthFormat?: string} & Partial<Record<"near" | "far" | "distance", number | string>>} [values]
 */
export const depthStep = async (values = {}) => core.depthStep(changes(values));

/**
 * Runs Nathan Reed's rounding experiment. It needs no GPU.
 * @param {{spacing?: string} & Partial<Record<"near" | "far" | "count", number | string>>} [values]
 */
export const errorTable = async (values = {}) => core.errorTable(changes(values));

export const { depth24plus } = core;

// Those that cannot be compared are watched too, so that trying it gets an explanation.
const ATTRIBUTES = schema.flatMap(({ name }) => [name, `compare-${name}`]);

export class DepthGlassElement extends HTMLElement {
  static observedAttributes = ATTRIBUTES;

  static {
    for (const name of NAMES) {
      Object.defineProperty(this.prototype, camelCase(name), {
        /** @this {DepthGlassElement} */
        get() {
          return this.#current.get(name);
        },
        /** @this {DepthGlassElement} */
        set(value) {
          this.set({ [name]: value });
        },
      });
    }
    followLinks((figure, values) => {
      if (#viewer in figure) figure.#followLink(values);
    });
  }

  #viewer = new core.Viewer();
  #root = this.attachShadow({ mode: "open" });
  #stage = new Stage(this.#viewer, (values) => this.set(values));
  #toolbar = new Toolbar(this, this.#stage, () => this.#followPresence());
  #controls = new Controls(this, this.#root);
  #messages = h("p", { part: "message", class: "problems", role: "status" });
  #models = new ModelSlot(this.#viewer, (message) => {
    this.#showProblems();
    this.#followPresence();
    // A model that was loaded for a figure that has gone far away since must not keep its memory.
    this.#viewer.setAwake(this.#isAwake);
    if (message) this.#fire("error", { message });
  });
  #presence = new Presence(this, () => this.#followPresence());
  /** @type {Promise<DiagramView> | undefined} Loaded when it is first needed. */
  #diagram;
  #requests = new Requests(this.#viewer, (messages) => {
    this.#showProblems();
    // Later, so that the script that made this element can listen first.
    for (const message of messages) queueMicrotask(() => this.#fire("error", { message }));
  });
  #connection = new AbortController();
  /** @type {(() => void) | undefined} */
  #measure;
  #isReady = false;
  /** What the viewer was last told. */
  #isAwake = false;
  #isPaused = false;

  constructor() {
    super();
    this.#stage.element.append(this.#toolbar.element, ...this.#models.elements);
    this.#stage.element.addEventListener("pointerdown", ({ target }) => {
      if (target !== this.#stage.canvas) return;
      this.#models.dismiss();
      this.#showProblems();
    });
    this.#root.adoptedStyleSheets = [styles];
    this.#root.append(h("div", { class: "guest" }, this.#stage.element, this.#controls.element, this.#messages));
  }

  connectedCallback() {
    this.#adoptEarlyProperties();
    this.#isReady = false;
    const { signal } = (this.#connection = new AbortController());
    this.#stage.mount(signal);
    // Deferred, so that a listener may call back into the viewer.
    this.#viewer.attach(this.#stage.canvas, (...news) => queueMicrotask(() => this.#hear(...news)));
    this.#measure = watchSize(this.#stage.canvas, (width, height) => this.#viewer.resize(width, height), signal);
    this.#presence.start();
    queueMicrotask(() => this.#update());
  }

  disconnectedCallback() {
    this.#connection.abort();
    this.#measure = undefined;
    this.#presence.stop();
    this.#viewer.detach();
    [this.#isAwake, this.#isPaused] = [false, false];
  }

  /**
   * @param {string} name
   * @param {string | null} _old
   * @param {string | null} text
   */
  attributeChangedCallback(name, _old, text) {
    this.#requests.add(name, text);
    this.#toolbar.forget();
  }

  /**
   * Changes all of these settings, or throws and changes none. `null` unsets one.
   * @param {Record<string, unknown>} values
   */
  set(values) {
    const made = changes(values);
    this.#current.set(made);
    for (const [name] of made) this.#requests.forget(name);
    this.#models.dismiss();
    this.#showProblems();
  }

  /** Goes back to what the attributes say. */
  reset() {
    for (const name of NAMES) this.#requests.add(name, this.getAttribute(name));
    this.#requests.apply();
    this.#models.removeFiles();
    this.#toolbar.forget();
  }

  /**
   * Shows the model among these files, which never leave the browser. `null` takes it away.
   * Rejects, and leaves the picture as it is, if it cannot be shown or another takes its place.
   * @param {Iterable<File | DroppedFile> | null} files
   */
  async load(files) {
    this.#layOut();
    if (!files) return this.#models.removeFiles();
    const placed = [...files].map((it) => ("file" in it ? it : { path: it.webkitRelativePath || it.name, file: it }));
    if (placed.length === 0) throw new Error("There are no files to load.");
    await this.#models.load(placed);
  }

  /**
   * Measures each method of transparency on the view as it is now, in a picture of this size.
   * @param {number} width
   * @param {number} height
   * @param {{signal?: AbortSignal}} [options]
   * @returns {AsyncGenerator<{method: string, outcome: Trial | Error}>}
   */
  async *trials(width, height, { signal } = {}) {
    const viewer = this.#current.snapshot();
    /** @type {Promise<void>} */
    const aborted = new Promise((resolve) => signal?.addEventListener("abort", () => resolve(), { once: true }));
    // Peeling can take a hundred times as long, and would keep the others waiting.
    const isSlow = (/** @type {string} */ method) => Number(method.startsWith("peel"));
    try {
      for (const method of choicesOf("method").sort((a, b) => isSlow(a) - isSlow(b))) {
        const measure = () => viewer.trial(method, width, height).catch((/** @type {Error} */ error) => error);
        const outcome = !signal?.aborted && (await Promise.race([aborted, measure()]));
        if (!outcome) return;
        yield { method, outcome };
      }
    } finally {
      viewer.free();
    }
  }

  /**
   * Draws the picture `count` times back to back, away from the canvas and with the eye moving a
   * little. Resolves to the milliseconds for each whole frame, by the clock on the wall.
   * @param {number} count
   */
  async timeFrames(count) {
    await this.settled();
    return this.#viewer.timeFrames(count);
  }

  /** What is known of the model that is shown, or null. */
  get model() {
    this.#requests.apply();
    this.#models.follow(false);
    return this.#models.info;
  }

  /**
   * Resolves once the picture for the current settings is complete and `stats` describes it. A
   * figure that is far from the viewport wakes for this.
   */
  settled() {
    return this.#presence.hold(async () => {
      if (this.#controls.loading) await this.#controls.loading;
      while (!this.#models.isSettled) await this.#models.settled();
      this.#measure?.();
      await this.#current.settled();
      const diagram = this.#isDiagram ? await this.#diagram : undefined;
      diagram?.measure();
      await diagram?.settled();
    });
  }

  /**
   * The depth at a point of the picture, or null if there is no surface.
   * @param {number} x In CSS pixels from the left.
   * @param {number} y From the top.
   */
  async depthAt(x, y) {
    await this.settled();
    const { clientWidth, clientHeight } = this.#stage.canvas;
    return this.#viewer.probe(x / clientWidth, y / clientHeight);
  }

  /**
   * The picture for the current settings, as a PNG.
   * @param {{labels?: boolean}} [options] With `labels`, a scene has its divider, labels and legends.
   * @returns {Promise<Blob>}
   */
  async toBlob({ labels = false } = {}) {
    await this.settled();
    const loadSnapshot = async () => (await import("./snapshot.js")).snapshot;
    if (this.#isDiagram && this.#diagram) return (await loadSnapshot())((await this.#diagram).element);
    this.#viewer.present();
    const blob = await new Promise((resolve) => this.#stage.canvas.toBlob(resolve));
    if (!blob) throw new Error("The browser could not make a PNG of the picture.");
    return labels ? (await loadSnapshot())(this.#stage.element, await createImageBitmap(blob)) : blob;
  }

  /** @returns {Stats | null} Those of the picture on screen, or null if there is none. */
  get stats() {
    return this.#viewer.stats();
  }

  /** The settings that were given, by attribute, property or gesture, as a query string has them. */
  get given() {
    return Object.fromEntries(this.#current.given());
  }

  /** For each half of the picture, every setting as a control should show it. */
  get readings() {
    return this.#current.readings();
  }

  get #isDiagram() {
    return this.#viewer.get("figure") !== "scene";
  }

  /** The viewer, with every attribute change so far applied. */
  get #current() {
    this.#requests.apply();
    return this.#viewer;
  }

  #showProblems() {
    const messages = [...this.#requests.problems, this.#models.problem];
    const text = messages.filter(Boolean).join("\n");
    setText(this.#messages, text);
  }

  /** @param {Map<string, string>} values With none, it goes back to the attributes. */
  #followLink(values) {
    if (values.size === 0) return this.reset();
    this.#toolbar.remember();
    for (const [name, text] of values) this.#requests.add(kebabCase(name.trim()), text || null);
  }

  /** A property that was set before this module loaded hides the setter of its name. */
  #adoptEarlyProperties() {
    for (const name of NAMES.filter((name) => Object.hasOwn(this, camelCase(name)))) {
      this.#requests.add(...change(name, Reflect.get(this, camelCase(name))));
      Reflect.deleteProperty(this, camelCase(name));
    }
  }

  /** @type {Notify} */
  #hear(what, message, isMoving) {
    if (what === "change") {
      if (isMoving) this.#toolbar.followCamera();
      else this.#update();
      this.#fire("change", { isMoving });
    } else if (what === "lost") {
      this.#stage.showPoster();
      this.#fire("stats", { isMoving });
    } else if (what === "failure" || what === "unavailable") {
      if (what === "failure") this.#stage.showFailure(message);
      else this.#stage.showPoster(message);
      this.#fire("error", { message });
    } else {
      if (what === "picture") this.#stage.showPicture(isMoving);
      this.#announce(isMoving);
    }
  }

  #announce(isMoving = false) {
    if (!this.#isReady) this.#fire("ready");
    this.#isReady = true;
    this.#fire("stats", { isMoving });
  }

  #layOut() {
    this.#requests.apply();
    this.#stage.update();
    this.#toolbar.update();
    this.#models.follow(this.isConnected && this.#presence.isAwake && !this.#isDiagram);
    this.#showProblems();
    this.#controls.update(String(this.#viewer.get("controls")), this.#viewer.get("figure") === "advice");
  }

  async #followPresence() {
    this.#layOut();
    // With nothing on screen yet, the poster stays until the model is there.
    const awaitsModel = this.#models.isLoading && !this.#isAwake && !this.#isDiagram;
    const isAwake = this.isConnected && this.#presence.isAwake && !awaitsModel;
    const isPaused = this.#toolbar.isPaused || !this.#presence.isVisible;
    if (isPaused !== this.#isPaused) this.#viewer.setPaused((this.#isPaused = isPaused));
    if (isAwake === this.#isAwake) return;
    this.#viewer.setAwake((this.#isAwake = isAwake));
    if (isAwake) this.#measure?.();
    else this.#stage.showNoPicture();
    if (isAwake && this.#isDiagram) (await this.#diagram)?.measure();
  }

  async #update() {
    this.#followPresence();
    if (this.#isDiagram) {
      this.#diagram ??= import("./diagram/view.js").then(({ DiagramView }) => {
        const diagram = new DiagramView(this.#root, this.#viewer, (values) => this.set(values));
        this.#stage.element.after(diagram.element);
        return diagram;
      });
    }
    const diagram = await this.#diagram;
    if (!diagram || !this.#isDiagram) return;
    diagram.update();
    if (this.#isAwake) diagram.measure();
    this.#announce();
  }

  /**
   * @param {string} type
   * @param {{message: string} | {isMoving: boolean}} [detail]
   */
  #fire(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}

// A page may load two copies, as when two posts on one page each bring their own.
if (!customElements.get("depth-glass")) customElements.define("depth-glass", DepthGlassElement);
