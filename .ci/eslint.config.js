import css from "@eslint/css";
import js from "@eslint/js";
import globals from "globals";
import oldestBrowsers from "./oldest-browsers.js";

const scripts = ["**/*.{js,cjs,mjs}"];
const published = ["themes/**/*.js", "site/serve/live/*.js"];
const browser = [...published, "site/internal/{browsertest,crossbrowser}/**/*.js", "cmd/mcpdoc-bench/browser.js"];

export default [
  // wasm_exec.js is Go's own file, copied as it is.
  { ignores: ["public/", "dist/", "**/wasm_exec.js"] },
  { plugins: { css, "oldest-browsers": oldestBrowsers } },
  {
    files: scripts,
    rules: {
      ...js.configs.recommended.rules,
      eqeqeq: ["error", "smart"],
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  { files: browser, languageOptions: { globals: globals.browser } },
  { files: scripts, ignores: browser, languageOptions: { globals: globals.node } },
  { files: published, languageOptions: { ecmaVersion: 2023 }, rules: { "oldest-browsers/script": "error" } },
  { files: ["themes/**/*.css", "site/serve/live/*.css"], language: "css/css", rules: { "oldest-browsers/style": "error" } },
];
