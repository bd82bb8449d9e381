import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "prefer-const": "error", "no-shadow": "error" },
  },
  {
    files: ["site/files/worker.js", "site/files/offline.js"],
    languageOptions: { globals: globals.serviceworker },
  },
];
