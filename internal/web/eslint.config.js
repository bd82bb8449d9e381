import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "prefer-const": "error", "no-shadow": "error" },
  },
  {
    files: ["site/files/keep.js", "site/files/offline.js", "site/files/worker.js"],
    languageOptions: { sourceType: "script", globals: globals.serviceworker },
  },
];
