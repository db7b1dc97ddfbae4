import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    files: ["reports/site/static/*.js"],
    // Classic scripts: browsers refuse modules on a page that is opened from a file.
    languageOptions: { ecmaVersion: 2022, sourceType: "script", globals: globals.browser },
    rules: {
      eqeqeq: "error",
      strict: ["error", "global"],
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-var": "error",
      "prefer-const": ["error", { destructuring: "all" }],
      "no-restricted-globals": ["error", "fetch", "XMLHttpRequest", "WebSocket"],
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Users' text must stay text: build elements with Page.html.",
        })),
      ],
    },
  },
  {
    // The one script that talks to `gridproof edit`. A published page never calls it.
    files: ["reports/site/static/server.js"],
    rules: { "no-restricted-globals": "off" },
  },
];
