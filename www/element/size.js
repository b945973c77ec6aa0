/**
 * Reports the size of `element` in device pixels, now and whenever it or the pixel ratio changes.
 * winit's own reports are 0×0 inside a shadow root after a zoom.
 * @param {Element} element
 * @param {(width: number, height: number) => void} report
 * @param {AbortSignal} signal
 * @returns {() => void} Reports it at once.
 */
export function watchSize(element, report, signal) {
  const measure = () => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    // A browser puts each edge on a whole pixel. A canvas one pixel off that would be blurred to fit.
    const edge = (/** @type {number} */ place) => Math.round(place * devicePixelRatio);
    report(edge(right + scrollX) - edge(left + scrollX), edge(bottom + scrollY) - edge(top + scrollY));
  };
  const followRatio = () => {
    measure();
    const ratio = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    ratio.addEventListener("change", followRatio, { once: true, signal });
  };
  const observer = new ResizeObserver(measure);
  observer.observe(element);
  followRatio();
  signal.addEventListener("abort", () => observer.disconnect());
  return measure;
}
