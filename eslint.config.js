import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist/", "target/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  // Tests and scripts send functions into the page, so they have its globals too.
  { languageOptions: { globals: globals.browser } },
  { ignores: ["www/"], languageOptions: { globals: globals.node } },
  { files: ["tests/**"], languageOptions: { globals: { figure: "readonly", heard: "readonly", submits: "readonly" } } },
];
