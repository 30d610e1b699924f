// @ts-check
// A subject with the design in the file design.json: see design.h. A step takes about a nanosecond.
import fs from "node:fs";

/**
 * @typedef {{shape: number, site: number, factor: number, exponent: number, ratio: number, limit: number,
 *   threshold: number, jumps: boolean, trigger: number[], needs_a_run: boolean}} Part
 */
/** @type {{base: number, parts: Part[]}} */
const design = JSON.parse(fs.readFileSync("design.json", "utf8"));
export let sink = 0;

/** @type {(k: number, ratio: number) => number} */
const lastStep = (k, ratio) => (k < 4 ? 0 : 4 * ratio ** Math.floor(Math.log(k / 4) / Math.log(ratio)));

/** @type {(part: Part, k: number, size: number) => number} As in steps.c, by the number of its shape. */
function curve({ shape, ratio, limit, exponent }, k, size) {
  const levels = Math.ceil(Math.log2(k));
  return [
    0,
    k,
    k * levels - 2 ** levels + 1,
    Math.min(k, limit) * (k - Math.min(k, limit) / 2),
    (lastStep(k, ratio) * ratio) / (ratio - 1),
    2 * k - k.toString(2).replaceAll("0", "").length,
    size <= limit ? (k * k) / 2 : 0,
    k ** exponent,
    lastStep(k, ratio) ** exponent,
    Math.min(ratio ** k, limit || Infinity),
  ][shape];
}

/** @type {(part: Part, data: Buffer) => number[]} The steps for each run of its trigger, or for all. */
function turns(part, data) {
  const trigger = part.trigger.map((byte) => "\\x" + byte.toString(16).padStart(2, "0")).join("");
  const found = trigger ? data.toString("latin1").match(new RegExp(`(?:${trigger})+`, "g")) ?? [] : [];
  const runs = found.map((run) => run.length / part.trigger.length);
  const hits = !trigger ? [data.length] : part.needs_a_run ? runs : [runs.reduce((a, b) => a + b, 0)];
  return hits
    .filter((k) => k > part.threshold)
    .map((k) => Math.min(part.factor * curve(part, k - (part.jumps ? 0 : part.threshold), data.length), 1e13));
}

/** @type {(steps: number) => string} A text on which a*b takes so many steps. */
const scan = (steps) => "a".repeat(Math.sqrt(2 * steps));

/** @type {(steps: number) => void} */
function sharedHelper(steps) {
  for (let left = steps; left >= 1; left--) {
    sink ^= 1;
  }
}

// Each part is a function with a loop of its own, and so a cause of its own.

/** @type {(part: Part, data: Buffer) => void} */
function part_0(part, data) {
  for (const steps of turns(part, data)) {
    for (let left = part.site === 0 ? steps : 0; left >= 1; left--) sink ^= 1;
    if (part.site === 1) sharedHelper(steps);
    if (part.site > 1) sink ^= +/a*b/.test(scan(steps));
  }
}

/** @type {(part: Part, data: Buffer) => void} */
function part_1(part, data) {
  for (const steps of turns(part, data)) {
    for (let left = part.site === 0 ? steps : 0; left >= 1; left--) sink ^= 1;
    if (part.site === 1) sharedHelper(steps);
    if (part.site > 1) sink ^= +/a*b/.test(scan(steps));
  }
}

/** @type {(part: Part, data: Buffer) => void} */
function part_2(part, data) {
  for (const steps of turns(part, data)) {
    for (let left = part.site === 0 ? steps : 0; left >= 1; left--) sink ^= 1;
    if (part.site === 1) sharedHelper(steps);
    if (part.site > 1) sink ^= +/a*b/.test(scan(steps));
  }
}

/** @type {(part: Part, data: Buffer) => void} */
function part_3(part, data) {
  for (const steps of turns(part, data)) {
    for (let left = part.site === 0 ? steps : 0; left >= 1; left--) sink ^= 1;
    if (part.site === 1) sharedHelper(steps);
    if (part.site > 1) sink ^= +/a*b/.test(scan(steps));
  }
}

/** @type {(part: Part, data: Buffer) => void} */
function part_4(part, data) {
  for (const steps of turns(part, data)) {
    for (let left = part.site === 0 ? steps : 0; left >= 1; left--) sink ^= 1;
    if (part.site === 1) sharedHelper(steps);
    if (part.site > 1) sink ^= +/a*b/.test(scan(steps));
  }
}

/** @type {(part: Part, data: Buffer) => void} */
function part_5(part, data) {
  for (const steps of turns(part, data)) {
    for (let left = part.site === 0 ? steps : 0; left >= 1; left--) sink ^= 1;
    if (part.site === 1) sharedHelper(steps);
    if (part.site > 1) sink ^= +/a*b/.test(scan(steps));
  }
}

/** @type {(data: Buffer) => void} */
export function parse(data) {
  sharedHelper(design.base * data.length);
  design.parts.forEach((part, nth) => [part_0, part_1, part_2, part_3, part_4, part_5][nth](part, data));
}
