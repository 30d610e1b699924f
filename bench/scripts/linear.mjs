// @ts-check
// Functions whose cost is linear, or n log n, though they keep the collector and the compiler busy.

/** @type {(text: string) => unknown} */
export const table = (text) => text.split("\n").map((line) => line.split(",").map((cell) => cell.trim()));

/** @type {(text: string) => unknown} */
export const query = (text) => [...new URLSearchParams(text)];

/** @type {(text: string) => Promise<unknown>} */
export async function words(text) {
  const counts = new Map();
  for (const [word] of text.matchAll(/\w+|\S/g)) counts.set(word, (counts.get(word) ?? 0) + 1);
  await null;
  return [...counts.keys()].sort();
}

/** @type {(text: string) => unknown} */
export function tree(text) {
  /** @type {{children: unknown[], parent?: unknown}[]} */
  const parents = [{ children: [] }];
  let copy = "";
  for (const character of text) {
    const node = { children: [character], parent: parents[parents.length - 1] };
    node.parent.children.push(node);
    copy += character;
    if ("([{".includes(character)) parents.push(node);
    else if (")]}".includes(character) && parents.length > 1) parents.pop();
  }
  return copy.toUpperCase();
}

/** @type {(text: string) => unknown} */
export function window(text) {
  /** @type {string[]} */
  const recent = [];
  let repeats = 0;
  for (const line of text.split("\n")) {
    for (const earlier of recent) repeats += +(earlier === line);
    if (recent.push(line) > 64) recent.shift();
  }
  return repeats;
}
