// It runs from the project's root, so that it reaches the player in `src` too.
import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default typescript.config(
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  {
    files: ["web/**/*.ts", "src/**/*.{js,ts}"],
    extends: typescript.configs.strictTypeChecked,
    languageOptions: { parserOptions: { project: "./tsconfig.json", tsconfigRootDir: import.meta.dirname } },
    rules: { "@typescript-eslint/no-confusing-void-expression": "off" },
  },
  { ignores: ["web/dist", "web/src/protocol.generated.ts"] },
);
