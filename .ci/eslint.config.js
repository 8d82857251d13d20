import js from "@eslint/js";
import globals from "globals";

const browser = ["themes/**/*.js", "site/serve/live/*.js", "site/internal/browsertest/**/*.js", "cmd/mcpdoc-bench/browser.js"];

export default [
  // wasm_exec.js is Go's own file, copied as it is.
  { ignores: ["public/", "dist/", "**/wasm_exec.js"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: ["error", "smart"],
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  { files: browser, languageOptions: { globals: globals.browser } },
  { ignores: browser, languageOptions: { globals: globals.node } },
];
