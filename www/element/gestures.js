// winit hears every wheel, touch and key on the canvas. This decides which of them are the page's.

/** How far a finger moves before its direction is clear, in CSS pixels. */
const TOUCH_SLOP = 10;

/**
 * @param {HTMLElement} parent Hears events before the canvas does.
 * @param {() => boolean} takesAll
 */
export function shareGestures(parent, takesAll) {
  /**
   * @template {keyof HTMLElementEventMap} Type
   * @param {Type} type
   * @param {(event: HTMLElementEventMap[Type]) => void} gate
   */
  const intercept = (type, gate) =>
    parent.addEventListener(type, (event) => event.target instanceof HTMLCanvasElement && gate(event), {
      capture: true,
      passive: false,
    });

  intercept("wheel", (event) => {
    if (takesAll() || event.ctrlKey || event.metaKey) event.preventDefault();
    else event.stopPropagation();
  });
  intercept("contextmenu", (event) => event.preventDefault());
  intercept("keydown", (event) => {
    const isShortcut = event.altKey || event.ctrlKey || event.metaKey;
    if (event.key.startsWith("Arrow") && !isShortcut) event.preventDefault();
  });

  // A browser takes a moment to claim a swipe for scrolling. The camera must not move meanwhile.
  /** @type {{x: number, y: number} | undefined} */
  let undecided;
  intercept("pointerdown", ({ x, y, pointerType, isPrimary }) => {
    undecided = pointerType === "touch" && isPrimary && !takesAll() ? { x, y } : undefined;
  });
  intercept("pointermove", (event) => {
    if (!undecided || event.pointerType !== "touch") return;
    const [across, down] = [Math.abs(event.x - undecided.x), Math.abs(event.y - undecided.y)];
    if (across > Math.max(down, TOUCH_SLOP)) undecided = undefined;
    else event.stopPropagation();
  });
}
