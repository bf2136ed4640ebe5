import js from "@eslint/js";
import globals from "globals";

// Each of these would let text from a world be taken for markup.
const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML", "write"];

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      curly: "error",
      eqeqeq: "error",
      "no-eval": "error",
      "no-restricted-properties": ["error", ...markup.map(property => ({ property }))],
      "no-shadow": "error",
      "prefer-const": "error",
    },
  },
];
