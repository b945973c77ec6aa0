// Keeps parts of a page in step with a figure, without making a moving camera pay for each of them.

/** Text that changes more often cannot be read, and browsers refuse to change the address much more often. */
const INTERVAL_MS = 150;

/**
 * Runs `action` at once, and after that at most once an interval. The last call is never dropped.
 * @param {() => void} action
 */
export function throttled(action) {
  let isWaiting = false;
  let isOwed = false;
  const run = () => {
    isOwed = isWaiting;
    if (isWaiting) return;
    isWaiting = true;
    action();
    setTimeout(() => {
      isWaiting = false;
      if (isOwed) run();
    }, INTERVAL_MS);
  };
  return run;
}

/**
 * Runs `action` for each event, but only now and then while the camera moves.
 * @param {EventTarget} figure
 * @param {"change" | "stats"} type
 * @param {() => void} action
 * @param {AbortSignal} [signal]
 */
export function follow(figure, type, action, signal) {
  const nowAndThen = throttled(action);
  const hear = (/** @type {Event} */ event) =>
    /** @type {CustomEvent} */ (event).detail?.isMoving ? nowAndThen() : action();
  figure.addEventListener(type, hear, { signal });
}
