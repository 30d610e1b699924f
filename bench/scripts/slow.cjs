// @ts-check
// A real parser with a known slow input, as its users call it.
// @ts-expect-error: it has no types.
const yaml = require("js-yaml");

/** @type {(text: string) => string} */
exports.yaml = (text) => JSON.stringify(yaml.load(text));
