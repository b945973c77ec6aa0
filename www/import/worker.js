// Reads one model, away from the page's thread. The page ends this worker when it has the answer.

import init, { Bytes, checkBytes, Importer, rehearsal, TextureBudget, withoutExif } from "../core/depthglass-import.js";
import { relayed } from "./relay.js";
import { fromFiles, fromUrl } from "./sources.js";

/** @import { Imported, ModelSource, WorkerMessage } from "../types.js" */
/** @import { Source } from "./sources.js" */

/** What every WebGPU device allows. A larger image is scaled down to it. */
const LARGEST_TEXTURE = 8192;
const PROGRESS_INTERVAL_MS = 50;
const UNDECODABLE = "is damaged, or in a format that browsers cannot decode.";

const ready = init();

/** @type {(message: WorkerMessage, transfer?: Transferable[]) => void} */
const tell = (message, transfer) => postMessage(message, { transfer });

/** A limit was passed, so the model is refused even if it could do without this file. */
class TooLarge extends Error {}

/** Reads a source's files, and counts their bytes against the limit. */
class Reader {
  #total = 0;
  #source;

  /** @param {Source} source */
  constructor(source) {
    this.#source = source;
  }

  /**
   * @param {string} text
   * @param {number} [share]
   */
  report(text, share) {
    tell({ kind: "progress", name: this.#source.name, text, share });
  }

  /**
   * Reads until the end, or until `isEnough` says so. `next` then gives the rest, a piece at a time.
   * @param {string} [path]
   * @param {(bytes: Bytes) => boolean} [isEnough]
   */
  async read(path, isEnough) {
    const { size, body } = await this.#source.open(path);
    await ready;
    within(() => checkBytes(this.#total + size));
    const [bytes, reader] = [new Bytes(size), body.getReader()];
    let [length, reported] = [0, 0];
    const next = async () => {
      const { value } = await reader.read().catch(() => Promise.reject("could not be read to its end."));
      if (!value) return;
      within(() => checkBytes((this.#total += value.length)));
      length += value.length;
      if (performance.now() >= reported + PROGRESS_INTERVAL_MS) {
        reported = performance.now();
        // A server that compresses gives no size, or too small a one.
        this.report("Loading", length <= size ? length / size : undefined);
      }
      return value;
    };
    for (let piece; !isEnough?.(bytes) && (piece = await next());) bytes.push(piece);
    return { bytes, next };
  }
}

/**
 * @template Result
 * @param {() => Result} check
 */
function within(check) {
  try {
    return check();
  } catch (reason) {
    throw new TooLarge(String(reason));
  }
}

/**
 * @param {unknown} error
 * @returns {string} The reason, if this is a file that could not be had.
 */
function reasonOf(error) {
  if (typeof error !== "string") throw error;
  return error;
}

/**
 * All are read and measured before any is decoded, so that too many are refused in time.
 * @param {Imported["images"]} images
 * @param {Reader} reader
 * @returns {Promise<(ImageBitmap | string)[]>} For each, its pixels or why there are none.
 */
async function decodeAll(images, reader) {
  const budget = new TextureBudget();
  const measured = images.map(async ({ name, bytes }) => {
    const encoded = bytes ?? (await reader.read(name)).bytes.take();
    const size = within(() => budget.take(encoded));
    return size ? { encoded, size: [...size] } : UNDECODABLE;
  });
  const found = await Promise.all(measured.map((image) => image.catch(reasonOf)));
  let done = 0;
  const decoded = found.map(async (image) => {
    if (typeof image === "string") return image;
    const [resizeWidth, resizeHeight] = image.size.map((side) => Math.min(side, LARGEST_TEXTURE));
    // glTF takes an image's values as they are, whatever profile it has.
    const bitmap = await createImageBitmap(new Blob([withoutExif(image.encoded) ?? image.encoded]), {
      premultiplyAlpha: "none",
      colorSpaceConversion: "none",
      ...(Math.max(...image.size) > LARGEST_TEXTURE && { resizeWidth, resizeHeight, resizeQuality: "high" }),
    }).catch(() => UNDECODABLE);
    reader.report("Decoding the textures of", ++done / images.length);
    return bitmap;
  });
  return Promise.all(decoded);
}

/** @param {Source} source */
async function load(source) {
  const reader = new Reader(source);
  reader.report("Loading");
  const { bytes, next } = await reader.read(undefined, (start) => start.areEnough);
  const importer = new Importer(source.name, bytes);
  for (const path of importer.needs()) {
    await reader.read(path).then(
      ({ bytes }) => importer.supply(bytes),
      (error) => importer.refuse(reasonOf(error)),
    );
  }
  reader.report("Reading");
  const imported = await importer.finish({
    next: () => next().catch((error) => Promise.reject(explain(error))),
    send: (piece) => tell({ kind: "piece", piece }, [piece.bytes.buffer]),
    preview: (description) => tell({ kind: "preview", description }),
  });
  imported.leftOut.unshift(
    ...source.others.slice(0, 20).map((path) => `Another model, “${path}”: one is shown at a time.`),
  );

  const images = (await decodeAll(imported.images, reader)).map((outcome, index) => {
    if (typeof outcome !== "string") return outcome;
    imported.leftOut.push(`The texture “${imported.images[index].name}” ${outcome}`);
    return null;
  });

  const bitmaps = images.filter((image) => image !== null);
  tell({ kind: "done", name: source.name, imported: { ...imported, images } }, bitmaps);
}

/** @param {unknown} error */
function explain(error) {
  if (error instanceof TooLarge) return error.message;
  // The importer stops with an error of another kind when it runs out of memory.
  return typeof error === "string" ? error : `could not be read, perhaps for want of memory (${error}).`;
}

self.onmessage = (/** @type {MessageEvent<ModelSource>} */ { data }) => {
  const source = typeof data === "string" ? fromUrl(data, relayed()) : fromFiles(data);
  const fail = (/** @type {unknown} */ error) => tell({ kind: "failure", message: `${source.name} ${explain(error)}` });
  // A trap within the importer's asynchronous code rejects nothing.
  addEventListener("error", (event) => {
    event.preventDefault();
    fail(event.error);
  });
  addEventListener("unhandledrejection", (event) => fail(event.reason));
  // A visitor's own files are there already, and leave no wait to use.
  if (typeof data === "string")
    ready.then(() => rehearsal().finish({ next: async () => undefined, send() {}, preview() {} }));
  load(source).catch(fail);
};
