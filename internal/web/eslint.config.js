import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "prefer-const": "error", "no-shadow": "error" },
  },
  {
    files: ["site/publish/files/keep.js", "site/publish/files/offline.js", "site/publish/files/worker.js"],
    languageOptions: { sourceType: "script", globals: globals.serviceworker },
  },
];
