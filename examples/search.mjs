// Negamax that answers `lazymax check -- node examples/search.mjs`.
import { createInterface } from "node:readline";

/** @typedef {number | { entries(): Iterable<[number, Tree]> }} Tree A leaf, or an array of trees. */

/**
 * The value for the side of this colour, and its best move. Paths and moves count from 1.
 * @type {(tree: Tree, alpha: number, beta: number, colour: number, path: number[], read: number[][]) => { value: number, move?: number }}
 */
const negamax = (tree, alpha, beta, colour, path, read) => {
  if (typeof tree === "number") {
    read.push(path);
    return { value: colour * tree };
  }
  let best = { value: -Infinity, move: 1 };
  for (const [index, child] of tree.entries()) {
    const value = -negamax(child, -beta, -alpha, -colour, [...path, index + 1], read).value;
    if (value > best.value) best = { value, move: index + 1 };
    alpha = Math.max(alpha, value);
    if (alpha >= beta) break;
  }
  return best;
};

for await (const line of createInterface({ input: process.stdin })) {
  /** @type {number[][]} */
  const read = [];
  console.log(JSON.stringify({ ...negamax(JSON.parse(line), -Infinity, Infinity, 1, [], read), read }));
}
