// Has a worker import a model, and puts its geometry on the GPU as it comes.

import { Upload } from "../core/depthglass.js";
import { relay } from "./relay.js";
import { download } from "./sources.js";

/** @import { ModelSource, Piece, WorkerMessage } from "../types.js" */

const WORKER_LINGERS_MS = 200;

function startWorker() {
  // Written out, since this is the form that bundlers look for.
  if (new URL(import.meta.url).origin === self.origin) {
    return new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  }
  // A worker cannot start from another origin, but it can import from one.
  const script = `import ${JSON.stringify(import.meta.url.replace(/[^/]*$/, "worker.js"))};`;
  return new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })), { type: "module" });
}

/**
 * @param {ModelSource} source
 * @param {AbortSignal} signal
 * @param {object} listener
 * @param {(text: string, share?: number) => void} listener.report
 * @param {(description: Uint8Array) => void} listener.preview
 */
export async function loadModel(source, signal, { report, preview }) {
  signal.throwIfAborted();
  const [worker, upload] = [startWorker(), new Upload()];
  let uploading = Promise.resolve();
  const append = (/** @type {Piece} */ piece) => (signal.aborted ? undefined : upload.append(piece));
  /** @type {Promise<Extract<WorkerMessage, {kind: "done"}>>} */
  const answer = new Promise((resolve, reject) => {
    signal.addEventListener("abort", () => reject(signal.reason));
    worker.onerror = () => reject(new Error("The importer did not start. A security policy must allow its worker."));
    worker.onmessage = (/** @type {MessageEvent<WorkerMessage>} */ { data }) => {
      if (data.kind === "progress") report(`${data.text} ${data.name}`, data.share);
      else if (data.kind === "preview") preview(data.description);
      else if (data.kind === "piece") uploading = uploading.then(() => append(data.piece));
      else if (data.kind === "failure") reject(new Error(data.message));
      else resolve(data);
    };
  });
  const downloading = new AbortController();
  worker.postMessage(source);
  if (typeof source === "string") relay(download(new URL(source), downloading.signal), worker);
  try {
    const { name, imported } = await answer;
    const { description, images, ...info } = imported;
    report(`Showing ${name}`);
    await uploading;
    signal.throwIfAborted();
    const model = await upload.finish(description, images).catch((error) => {
      throw new Error(`${name} ${error.message}`);
    });
    if (signal.aborted) model.free();
    signal.throwIfAborted();
    return { model, info: { name, ...info } };
  } finally {
    downloading.abort();
    worker.onmessage = null;
    // Ending it is the only way to give back its memory. That takes a while, so the first picture goes first.
    setTimeout(() => worker.terminate(), signal.aborted ? 0 : WORKER_LINGERS_MS);
    uploading.then(() => upload.free());
  }
}
