// @ts-check
// Calls one JavaScript function for Quench, by the protocol of docs/protocol.md.
//
// Usage: speaker.mjs FOLDER FILE_OR_MODULE FUNCTION bytes|text
import fs from "node:fs";
import { Session } from "node:inspector";
import { createRequire } from "node:module";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import v8 from "node:v8";

/** @typedef {{startOffset: number, endOffset: number, count: number}} Range */
/** @typedef {{name: string, url: string, line: number, column?: number, scriptId?: string}} Place */
/** @typedef {{starts: number[], isCode: boolean[]}} Script */

const NS_PER_LINE = 3;
const NS_PER_RUN = 1000000;
// A breakpoint is slow, so the callers are those of one of its first hits.
const MOST_HITS = 32;

const [folder, source, name, form] = process.argv.slice(-4);
const session = new Session();
let inbox = Buffer.alloc(0);
/** @type {string[]} */ let lines = [];
/** @type {Place[]} */ const places = [];
/** @type {Map<string, number>} */ const numbers = new Map();
/** @type {Map<string, Script>} */ const scripts = new Map();
/** @type {Map<string, {first: number, numbers: number[]}>} */ const functions = new Map();

/** @type {(method: string, parameters?: object) => any} */
function post(method, parameters = {}) {
  let answer;
  session.post(method, parameters, (_, result) => (answer = result));
  return answer;
}

/** @type {(length?: number) => Buffer} With no length, a line. */
function read(length) {
  for (;;) {
    const end = length ?? inbox.indexOf("\n") + 1;
    if (end <= inbox.length && (end > 0 || length === 0)) {
      const taken = inbox.subarray(0, end);
      inbox = inbox.subarray(end);
      return taken;
    }
    const more = Buffer.allocUnsafe(Math.max(end - inbox.length, 2000));
    inbox = Buffer.concat([inbox, more.subarray(0, fs.readSync(3, more) || process.exit())]);
  }
}

/** @type {(...fields: unknown[]) => void} */
function say(...fields) {
  lines.push(fields.map((field) => String(field).replace(/\s+/g, " ")).join("\t"));
}

/** @type {(at: Place) => number} */
function place(at) {
  const key = `${at.name} ${at.url} ${at.line}`;
  if (!numbers.has(key)) {
    numbers.set(key, places.push(at) - 1);
    say("place", places.length - 1, at.name || "(anonymous)", at.url.startsWith("file:") ? fileURLToPath(at.url) : at.url, at.line + 1);
  }
  const number = numbers.get(key) ?? 0;
  places[number] = at.scriptId ? at : places[number];
  return number;
}

/** @type {(url: string) => boolean} */
const isUsers = (url) => /^(file:|\/)/.test(url) && url !== import.meta.url;

/** @type {(url: string) => Script} */
function scriptAt(url) {
  const text = fs.readFileSync(url.startsWith("file:") ? new URL(url) : url, "utf8").split("\n");
  let end = 0;
  return {
    starts: text.map((line) => (end += line.length + 1) - line.length - 1),
    isCode: text.map((line) => !/^\s*([\])}]+[;,]?\s*$|\/[/*]|\* |\*\/|$)/.test(line)),
  };
}

// V8 leaves out a block that ran as often as the one round it, so blocks come and go with the input.
// Lines do not. Each gets the count of its commonest block.
function sayCounts() {
  for (const { scriptId, url, functions: covered } of post("Profiler.takePreciseCoverage").result) {
    if (!isUsers(url)) continue;
    const script = scripts.get(scriptId) ?? scriptAt(url);
    scripts.set(scriptId, script);
    for (const { functionName, ranges } of covered) {
      if (ranges.some((/** @type {Range} */ range) => range.count > 0)) sayFunction(script, { name: functionName, url, line: 0, scriptId }, ranges);
    }
  }
}

/** @type {(script: Script, at: Place, ranges: Range[]) => void} */
function sayFunction({ starts, isCode }, at, ranges) {
  /** @type {(offset: number) => number} */
  const lineAt = (offset) => {
    let line = 0;
    for (let step = 1 << (31 - Math.clz32(starts.length)); step > 0; step >>= 1) if (line + step < starts.length && starts[line + step] <= offset) line += step;
    return line;
  };
  const key = `${at.scriptId} ${ranges[0].startOffset} ${ranges[0].endOffset}`;
  const own = functions.get(key) ?? { first: lineAt(ranges[0].startOffset), numbers: [] };
  functions.set(key, own);
  const counts = new Array(lineAt(ranges[0].endOffset - 1) - own.first + 1).fill(0);
  for (const { startOffset, endOffset, count } of ranges) {
    const [first, last] = [lineAt(startOffset) - own.first, lineAt(endOffset - 1) - own.first];
    counts.fill(count, first + 1, last);
    for (const end of [first, last]) counts[end] = Math.max(counts[end], count);
  }
  let text = "counts";
  counts.forEach((count, nth) => {
    const line = own.first + nth;
    if (count === 0 || !(isCode[line] || nth === 0)) return;
    own.numbers[nth] ??= place({ ...at, line, column: nth === 0 ? ranges[0].startOffset - starts[line] : 0 });
    text += `\t${own.numbers[nth]}\t${count}`;
  });
  lines.push(text);
}

/** @type {(stack: string) => Place[]} */
function placesIn(stack) {
  const frames = [...stack.matchAll(/^ +at (?:async |new )?(?:(\S+).* \()?(\S+):(\d+):\d+\)?$/gm)];
  return frames.map((frame) => ({ name: frame[1]?.split(".").pop() ?? "", url: frame[2], line: +frame[3] - 1 })).filter((at) => isUsers(at.url));
}

/** @type {(error: any) => unknown[]} */
function verdictOf(error) {
  const kinds = [];
  for (let kind = Object(error); (kind = Object.getPrototypeOf(kind)); ) kinds.push(kind.constructor?.name);
  const message = (error instanceof Error ? `${kinds[0]}: ${error.message}` : `threw a ${typeof error}`).slice(0, 500);
  const frames = placesIn(String(error?.stack).slice(-2000));
  const names = frames.map((at) => `${at.name || "(anonymous)"} at ${path.basename(at.url)}`);
  if (/^RangeError: Maximum call stack/.test(message)) {
    // Which of its functions ran out is chance.
    return ["failed", "stack", names.filter((each, nth) => names.indexOf(each) < nth).sort()[0] ?? "", message];
  }
  if (/^RangeError: (Invalid string length|Array buffer allocation)/.test(message)) return ["failed", "memory", names[0] ?? "", message];
  return ["rejected", kinds.join(" "), frames[0] ? `${names[0]}:${frames[0].line + 1}` : "", message];
}

// The collector's time is left out: it leaps once a linear function's objects outlive the young space.
// Its threads add to the CPU time and its pauses to the wall's, so the cost is the lesser of the CPU time
// and the wall's time without those pauses.
/** @type {(argument: unknown) => Promise<unknown[]>} */
async function run(argument) {
  let verdict = /** @type {() => unknown[]} */ (() => ["accepted"]);
  const collector = new v8.GCProfiler();
  collector.start();
  const [start, startMs] = [process.cpuUsage(), performance.now()];
  try {
    await call(argument);
  } catch (error) {
    verdict = () => verdictOf(error);
  }
  const { user, system } = process.cpuUsage(start);
  const wall = 1000 * (performance.now() - startMs);
  const pauses = collector.stop().statistics.reduce((sum, each) => sum + each.cost, 0);
  say("cost", "time", Math.ceil(Math.min(user + system, Math.max(wall - pauses, 0)) + 1) * 1000);
  return verdict();
}

/** @type {(argument: unknown, at: Place) => Promise<unknown[]>} */
async function trace(argument, { scriptId, line, column }) {
  let [hits, stack] = [0, ""];
  const remove = () => post("Debugger.removeBreakpoint", { breakpointId: breakpoint?.breakpointId });
  Object.assign(globalThis, { quenchHit: () => void ((stack = new Error().stack ?? ""), ++hits === MOST_HITS && remove()) });
  post("Debugger.enable");
  const breakpoint = post("Debugger.setBreakpoint", { location: { scriptId, lineNumber: line, columnNumber: column }, condition: "quenchHit()" });
  const verdict = await run(argument);
  remove();
  for (const caller of placesIn(stack).slice(1)) say("caller", place(caller));
  return verdict;
}

/** @type {(argument: unknown) => Promise<unknown[]>} */
async function sample(argument) {
  post("Profiler.start");
  const verdict = await run(argument);
  const { nodes } = post("Profiler.stop").profile;
  let [most, stack] = [0, /** @type {Place[]} */ ([])];
  /** @type {(node: any, callers: Place[]) => void} A regular expression's time goes to its caller. */
  const visit = ({ callFrame: { functionName, url, lineNumber }, positionTicks = [], hitCount, children = [] }, callers) => {
    const line = positionTicks.sort((/** @type {any} */ a, /** @type {any} */ b) => b.ticks - a.ticks)[0]?.line - 1;
    const frames = isUsers(url) ? [{ name: functionName, url, line: line >= 0 ? line : lineNumber }, ...callers.slice(0, 20)] : callers;
    if (hitCount > 0 && frames.length > 0) say("sample", place(frames[0]), hitCount);
    if (hitCount > most) [most, stack] = [hitCount, frames];
    for (const id of children) visit(nodes.find((/** @type {any} */ node) => node.id === id), frames);
  };
  visit(nodes[0], []);
  for (const caller of stack.slice(1)) say("caller", place(caller));
  return verdict;
}

/** @type {() => Promise<(argument: unknown) => unknown>} */
async function load() {
  const file = path.resolve(folder, source);
  const module = await import(fs.statSync(file, { throwIfNoEntry: false })?.isFile() ? pathToFileURL(file).href : source).catch((error) => {
    if (error.code !== "ERR_MODULE_NOT_FOUND") throw error;
    return import(pathToFileURL(createRequire(file).resolve(source)).href);
  });
  const keys = name.split(".");
  const last = keys.pop() ?? "";
  const owner = keys.reduce((each, key) => each?.[key], (keys[0] ?? last) in module ? module : module.default);
  if (typeof owner?.[last] !== "function") throw new TypeError(`${source} has no function ${name}; it exports: ${Object.keys(module).join(", ")}`);
  return owner[last].bind(owner);
}

const counts = read().toString().split("\t")[2].trim() === "count";
session.connect();
post("Profiler.enable");
if (counts) post("Profiler.startPreciseCoverage", { callCount: true, detailed: true });
const call = await load().catch((error) => (console.error(error?.code ? String(error) : error?.stack ?? error), process.exit(1)));
let hasStaleCounts = true;
say("quench", 1, NS_PER_LINE, counts ? NS_PER_RUN : 0);
for (;;) {
  fs.writeFileSync(3, lines.join("\n") + "\n");
  lines = [];
  const [kind, length, traced] = read().toString().split("\t");
  const bytes = Buffer.from(read(+length));
  const argument = form === "text" ? bytes.toString() : bytes;
  const isCounted = counts && (kind === "run" || kind === "trace");
  if (isCounted && hasStaleCounts) post("Profiler.takePreciseCoverage");
  hasStaleCounts = !isCounted;
  const verdict = await (kind === "trace" ? trace(argument, places[+traced]) : kind === "sample" ? sample(argument) : run(argument));
  if (isCounted) sayCounts();
  say(...verdict);
}
