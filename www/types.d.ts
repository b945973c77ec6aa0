// The objects that the WASM module hands to JavaScript. src/web/convert.rs builds them.

export type Value = string | number | null;

/** A setting's name in kebab-case, and its new text or null to unset it. */
export type Change = [string, string | null];

export type Notify = (what: "change" | "picture" | "stats" | "failure", message: string) => void;

export interface SliderControl {
  kind: "slider";
  min: number;
  max: number;
  logarithmic: boolean;
  whole: boolean;
  endsAtInfinity: boolean;
}

export type Control =
  | { kind: "choice"; options: [value: string, label: string][] }
  | { kind: "text"; suggestions: string[] }
  | SliderControl;

export interface Setting {
  name: string;
  label: string;
  help: string;
  group: string;
  comparable: boolean;
  control: Control;
}

export interface Reading {
  value: Value;
  /** The value for people to read, such as "10 km". */
  text: string;
  /** Whether the setting has any effect on this half. */
  applies: boolean;
}

/** docs/element.md describes each field. */
export interface Stats {
  fragments: number | null;
  maxLayers: number | null;
  lostFragments: number;
  listBytes: number;
  parts: number;
  gpuMs: number | null;
  passMs: Record<string, number> | null;
  note: string | null;
  framesShown: number;
  framesHeld: number;
  compare: Stats | null;
}
