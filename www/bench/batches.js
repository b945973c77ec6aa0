/** Long enough that the wait for the GPU's answer hardly counts. */
const BATCH_MS = 100;
const MOST_FRAMES = 100;

/**
 * Milliseconds for a whole frame, from a batch of them.
 * @param {{timeFrames(count: number): Promise<number>}} figure
 * @param {number} [lastMs] What the last batch gave, if there was one.
 */
export const timeBatch = (figure, lastMs = BATCH_MS) =>
  figure.timeFrames(Math.min(Math.ceil(BATCH_MS / lastMs), MOST_FRAMES));
