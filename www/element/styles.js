// A constructed sheet, which a strict content security policy allows and a <style> would not.

// Browsers drop a whole rule over one selector that they do not know, so each gets its own.
const THUMBS = ["::-webkit-slider-thumb", "::-moz-range-thumb"].map(
  (thumb) => `
  input${thumb} {
    appearance: none;
    width: var(--grip);
    height: 100cqh;
    border: 0;
    border-radius: 0;
    cursor: ew-resize;
    pointer-events: auto;
    background:
      radial-gradient(circle, #10151fe6 9px, var(--line) 10px 11.5px, transparent 12.5px),
      linear-gradient(var(--line) 0 0) center / 2px 100% no-repeat;
  }`,
);

export const styles = new CSSStyleSheet();
styles.replaceSync(`
  :host { display: block; position: relative; aspect-ratio: 16 / 9; }
  :host([hidden]), [hidden], p:empty { display: none !important; }

  .frame {
    position: absolute;
    inset: 0;
    overflow: clip;
    container-type: size;
    direction: ltr;
    font: 13px / 1.45 system-ui, sans-serif;
    color: #f2f4f8;
  }

  canvas { display: block; width: 100%; height: 100%; cursor: grab; touch-action: pan-y; }
  canvas:active { cursor: grabbing; }
  canvas:focus-visible { outline: 2px solid #8fb8ff; outline-offset: -2px; }
  canvas.takes-all { touch-action: none; }

  .split { position: absolute; inset: 0; pointer-events: none; user-select: none; }
  span {
    position: absolute;
    top: 10px;
    box-sizing: border-box;
    padding: 3px 10px;
    border-radius: 13px;
    background: #10151fcc;
  }
  span:first-child { right: calc(100% - var(--split) + 10px); text-align: right; }
  span + span { left: calc(var(--split) + 10px); }

  input {
    --grip: 32px;
    --line: #fff;
    appearance: none;
    position: absolute;
    left: calc(var(--grip) / -2);
    width: calc(100% + var(--grip));
    height: 100%;
    margin: 0;
    outline: 0;
    background: none;
    touch-action: pan-y;
  }
  input:focus-visible { --line: #8fb8ff; }
  ${THUMBS.join("")}

  p {
    position: absolute;
    inset: 12px;
    box-sizing: border-box;
    width: fit-content;
    max-width: min(34em, 100% - 24px);
    height: fit-content;
    margin: auto;
    padding: 0.8em 1.1em;
    border: 1px solid #ffb454;
    border-radius: 8px;
    background: #10151ff2;
    white-space: pre-line;
    overflow-wrap: anywhere;
  }
  .failure { font-size: 15px; }
  .problems { top: auto; }
`);
