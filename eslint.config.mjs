// `./dev lint` installs the rules in the build folder, which NODE_PATH names.
import { createRequire } from "node:module";

const require = createRequire(import.meta.url);
export default [require("@eslint/js").configs.recommended, { languageOptions: { globals: require("globals").node } }];
