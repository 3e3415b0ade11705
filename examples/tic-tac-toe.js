// A search that is bound to its own game, and under it an adapter that lets lazymax check it:
//
//     lazymax check --depth 4 --leaves -10 10 -- node examples/tic-tac-toe.js

const LINES = [
  [0, 1, 2], [3, 4, 5], [6, 7, 8],
  [0, 3, 6], [1, 4, 7], [2, 5, 8],
  [0, 4, 8], [2, 4, 6],
];

/** @type {(board: string[], mark: string) => boolean} */
function hasWon(board, mark) {
  return LINES.some((line) => line.every((cell) => board[cell] === mark));
}

/**
 * The value of the board for X, who maximises.
 * @type {(board: string[], depth: number, alpha: number, beta: number, isMax: boolean) => number}
 */
function minimax(board, depth, alpha, beta, isMax) {
  if (hasWon(board, "X")) return 10;
  if (hasWon(board, "O")) return -10;
  if (depth === 0 || !board.includes(" ")) return 0;
  let best = isMax ? -Infinity : Infinity;
  for (let cell = 0; cell < 9; cell++) {
    if (board[cell] !== " ") continue;
    board[cell] = isMax ? "X" : "O";
    const value = minimax(board, depth - 1, alpha, beta, !isMax);
    board[cell] = " ";
    if (isMax) {
      best = Math.max(best, value);
      alpha = Math.max(alpha, best);
    } else {
      best = Math.min(best, value);
      beta = Math.min(beta, best);
    }
    if (alpha >= beta) break;
  }
  return best;
}

// ---- The adapter. Paste it under your search, and change the lines that are marked. ----

const startSearch = () => minimax(Array(9).fill(" "), 9, -Infinity, Infinity, true); // Your first call.
const ownSearch = minimax; // Your function's name, here and in the next line.
minimax = searchTestTree; // eslint-disable-line no-func-assign
let current; // The node of the test tree whose moves your search is trying.
let leavesRead;

// The k-th call under a node stands for its k-th child.
function searchTestTree(...args) {
  const parent = current;
  // The game may have more moves than the node has children. Those get the last answer again.
  if (parent.calls === parent.tree.length) return parent.lastAnswer;
  const tree = parent.tree[parent.calls];
  parent.calls += 1;
  const path = [...parent.path, parent.calls];
  if (Array.isArray(tree)) {
    current = { tree, path, calls: 0 };
    parent.lastAnswer = ownSearch(...args);
    if (current.calls === 0) throw new Error("The game ended above the test tree's leaves.");
    current = parent;
  } else {
    leavesRead.push(path.slice(1));
    parent.lastAnswer = tree; // What your function returns at a leaf of this value.
  }
  return parent.lastAnswer;
}

import("node:readline").then(async ({ createInterface }) => {
  for await (const line of createInterface({ input: process.stdin })) {
    // The first call stands for the root, which is the only child of this node.
    current = { tree: [JSON.parse(line)], path: [], calls: 0 };
    leavesRead = [];
    console.log(JSON.stringify({ value: startSearch(), read: leavesRead }));
  }
});
