// Fails on CSS and scripts that need a newer browser than docs/theming.md promises. Biome checks the rest.

import css from "@eslint/css";
import parser from "@typescript-eslint/parser";
import baseline from "eslint-plugin-baseline-js";

// Baseline 2022 is what Chrome 108, Firefox 108 and Safari 16.2 all have. tsconfig.json names the same year.
const available = 2022;

// A browser that lacks one of these loses only polish.
const polish = {
  allowProperties: [
    "accent-color",
    "box-decoration-break",
    "contain-intrinsic-height",
    "content-visibility",
    "mask",
    "outline", // counted as new only for following rounded corners
    "resize",
    "scrollbar-width",
    "text-wrap",
  ],
  allowPropertyValues: { "font-family": ["ui-monospace"] },
  allowSelectors: ["marker"],
};

// The data counts these as missing over details that the scripts do not use.
const ignoreFeatures = ["abortsignal-timeout", "autonomous-custom-elements", "keyboard-events"];

// The plugins do not look inside custom properties or regular expressions, or at nesting without an "&".
const newFunction = "/(light-dark|color-mix|oklch|oklab)\\(/";
const lookbehind = "/\\(\\?<[=!]/";

export default [
  { linterOptions: { reportUnusedDisableDirectives: "error" } },
  {
    files: ["**/*.css"],
    language: "css/css",
    plugins: { css },
    rules: {
      "css/use-baseline": ["error", { available, ...polish }],
      "no-restricted-syntax": [
        "error",
        {
          selector: `Raw[value=${newFunction}]:not(Atrule[name=supports] *)`,
          message: "This colour function needs @supports. See assets/css/scheme.css.",
        },
        { selector: "Rule :matches(Rule, Atrule)", message: "Nesting is newer than the oldest supported browsers." },
      ],
    },
  },
  {
    files: ["**/*.js"],
    languageOptions: { parser, parserOptions: { project: "tsconfig.json", tsconfigRootDir: import.meta.dirname } },
    plugins: { baseline },
    rules: {
      "baseline/use-baseline": [
        "error",
        {
          available,
          ignoreFeatures,
          includeWebApis: { preset: "type-aware" },
          includeJsBuiltins: { preset: "type-aware" },
        },
      ],
      "no-restricted-syntax": [
        "error",
        {
          selector: `Literal[raw=${lookbehind}], TemplateElement[value.raw=${lookbehind}]`,
          message: "Lookbehind is a syntax error before Safari 16.4.",
        },
        {
          selector: "Literal[raw=/:has\\(/], TemplateElement[value.raw=/:has\\(/]",
          message: "A selector with :has() throws before Firefox 121.",
        },
      ],
    },
  },
];
