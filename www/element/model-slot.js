// Which model a figure shows, and the one on its way. What is shown stays until the next has arrived.

import { h, setText } from "../dom.js";

/** @import { Viewer } from "../core/depthglass.js" */
/** @import { Change, DroppedFile, ModelInfo, ModelSource } from "../types.js" */

/** A viewpoint in the last scene is of no use in files that a visitor brings. */
const LEFT_BEHIND = ["src", "eye", "target", "camera", "inspect"].map((name) => /** @type {Change} */ ([name, null]));

export class ModelSlot {
  #label = h("span");
  #bar = h("progress", { "aria-label": "Loading" });
  #cancel = h("button", { type: "button", part: "button cancel" }, "Cancel");
  #progress = h(
    "div",
    { class: "progress", part: "progress", role: "status", hidden: "" },
    this.#label,
    this.#bar,
    this.#cancel,
  );
  #omissions = h("ul", { tabindex: "0" });
  #leftOut = h(
    "details",
    { class: "left-out", part: "left-out", hidden: "" },
    h("summary", {}, "Left out"),
    this.#omissions,
  );
  elements = [this.#leftOut, this.#progress];

  /** @type {ModelInfo | null} */
  info = null;
  /** Why the last load failed, or "". */
  problem = "";

  #viewer;
  #onChange;
  /** The setting `src` as it was last seen, and as it was for what is shown. */
  #src = "";
  #shownSrc = "";
  #isSrcOwed = false;
  /** @type {Error | undefined} */
  #srcFailure;
  /** @type {{aborter: AbortController, done: Promise<void>} | undefined} */
  #job;

  /**
   * @param {Viewer} viewer
   * @param {(failure?: string) => void} onChange Called when a load has ended.
   */
  constructor(viewer, onChange) {
    this.#viewer = viewer;
    this.#onChange = onChange;
    this.#cancel.addEventListener("click", () => this.cancel());
  }

  get isLoading() {
    return this.#isSrcOwed || Boolean(this.#job);
  }

  /** @param {boolean} isWanted A figure that is far away downloads nothing. */
  follow(isWanted) {
    const src = String(this.#viewer.get("src"));
    if (src !== this.#src) {
      this.#stop();
      this.#src = src;
      this.#isSrcOwed = src !== "" && src !== this.#shownSrc;
      if (!src && this.#shownSrc) this.remove();
    }
    if (this.#isSrcOwed && isWanted) this.#start(src).catch(() => {});
  }

  /** @param {DroppedFile[]} files */
  load(files) {
    this.cancel();
    return this.#start(files);
  }

  /** Forgets why files were refused. A bad `src` is told of for as long as it is set. */
  dismiss() {
    if (!this.#srcFailure) this.problem = "";
  }

  /** Goes back to what is shown. */
  cancel() {
    this.#stop();
    this.#viewer.set([["src", (this.#src = this.#shownSrc) || null]]);
    this.#onChange();
  }

  /** Takes away what a visitor brought. */
  removeFiles() {
    if (!this.#src) this.#stop();
    if (!this.#shownSrc) this.remove();
  }

  remove() {
    this.#viewer.removeModel();
    this.#show(null, "");
  }

  /** Rejects if `src` could not be shown. */
  async settled() {
    while (this.#job) await this.#job.done.catch(() => {});
    if (this.#srcFailure) throw this.#srcFailure;
  }

  get isSettled() {
    return !this.#job && !this.#srcFailure;
  }

  #stop() {
    this.#job?.aborter.abort();
    [this.#job, this.#srcFailure, this.#isSrcOwed, this.problem] = [undefined, undefined, false, ""];
    this.#progress.hidden = true;
  }

  /** @param {string | DroppedFile[]} given */
  #start(given) {
    this.#stop();
    const aborter = new AbortController();
    const done = this.#fetchAndShow(given, aborter).then(
      () => this.#end(aborter),
      (error) => {
        this.#end(aborter, error, typeof given === "string");
        throw error;
      },
    );
    this.#job = { aborter, done };
    return done;
  }

  /**
   * @param {string | DroppedFile[]} given
   * @param {AbortController} aborter
   */
  async #fetchAndShow(given, aborter) {
    /** @type {ModelSource | undefined} */
    const source = typeof given === "string" ? URL.parse(given, document.baseURI)?.href : given;
    if (!source) throw new Error(`src must be a URL, not “${given.slice(0, 40)}”.`);
    // Without a GPU the figure says so, and the download would be for nothing.
    this.#viewer.warmUp().then((hasGpu) => hasGpu || aborter.abort(new Error("A model needs WebGPU.")));
    this.#report("Loading");
    const { loadModel } = await import("../import/load.js");
    const { model, info } = await loadModel(source, aborter.signal, {
      report: (text, share) => aborter.signal.aborted || this.#report(text, share),
      preview: (description) => this.#viewer.warmUp(description),
    });
    if (typeof given !== "string") {
      this.#viewer.setEach(LEFT_BEHIND);
      this.#src = "";
    }
    try {
      this.#viewer.showModel(model);
    } catch (error) {
      throw new Error(`${info.name} cannot be shown: ${/** @type {Error} */ (error).message}`, { cause: error });
    }
    this.#show(info, this.#src);
  }

  /**
   * @param {AbortController} aborter
   * @param {Error} [error]
   * @param {boolean} [isOfSrc]
   */
  #end(aborter, error, isOfSrc) {
    if (this.#job?.aborter !== aborter) return;
    const failure = aborter.signal.aborted ? undefined : error;
    [this.#job, this.problem, this.#progress.hidden] = [undefined, failure?.message ?? "", true];
    if (isOfSrc) this.#srcFailure = failure;
    this.#onChange(failure?.message);
  }

  /**
   * @param {string} text
   * @param {number} [share]
   */
  #report(text, share) {
    this.#progress.hidden = false;
    setText(this.#label, text);
    if (share === undefined) this.#bar.removeAttribute("value");
    else this.#bar.value = share;
  }

  /**
   * @param {ModelInfo | null} info
   * @param {string} src
   */
  #show(info, src) {
    [this.info, this.#shownSrc] = [info, src];
    this.#omissions.replaceChildren(...(info?.leftOut ?? []).map((text) => h("li", {}, text)));
    [this.#leftOut.hidden, this.#leftOut.open] = [!info?.leftOut.length, true];
  }
}
