// The page downloads a model's own file and hands it on, piece by piece and without a copy. So the
// download need not wait for the worker to start, and takes none of its time.

/** @import { Opened } from "./sources.js" */

/** @typedef {Omit<Opened, "body"> | {piece?: Uint8Array<ArrayBuffer>} | {reason: string}} Relayed No piece is the end. */

/** Sooner than a timer, which browsers hold back for 4 ms, and for a second in a hidden tab. */
const nextTask = () =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });

/**
 * @param {Promise<Opened>} opening
 * @param {Worker} worker Not a port, through which Chromium copies what is transferred.
 */
export async function relay(opening, worker) {
  /** @type {(message: Relayed, transfer?: Transferable[]) => void} */
  const tell = (message, transfer) => worker.postMessage(message, { transfer });
  try {
    const { body, ...head } = await opening;
    tell(head);
    const reader = body.getReader();
    for (let piece; (piece = (await reader.read()).value);) {
      tell({ piece }, [piece.buffer]);
      // From a fast source the next is there at once, and nothing else would get a turn.
      await nextTask();
    }
    tell({});
  } catch (reason) {
    tell({ reason: typeof reason === "string" ? reason : "could not be read to its end." });
  }
}

/**
 * In the worker, whose messages from now on are all of this kind.
 * @returns {Promise<Opened>} What {@link relay} was given.
 */
export function relayed() {
  return new Promise((resolve, reject) => {
    const body = new ReadableStream({
      start(stream) {
        self.onmessage = (/** @type {MessageEvent<Relayed>} */ { data }) => {
          if ("size" in data) resolve({ ...data, body });
          else if ("reason" in data) [reject, stream.error.bind(stream)].forEach((fail) => fail(data.reason));
          else if (data.piece) stream.enqueue(data.piece);
          else stream.close();
        };
      },
    });
  });
}
