// Calls the searches of `lib.rs` in WebAssembly. `run` builds the module, and names it in MODULE.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

const compiled = new WebAssembly.Module(readFileSync(process.env.MODULE));

/** Calls one export of a new instance that reads the clock `now`, and gives what it reports. */
function call(now, name, ...parameters) {
  const numbers = [];
  const report = (number) => numbers.push(number);
  const instance = new WebAssembly.Instance(compiled, { host: { now, report } });
  instance.exports[name](...parameters);
  return numbers;
}

function noClock() {
  assert.fail("a search without a time limit read the clock");
}

/** Calls a search with a limit of 100 on a clock that gains a millisecond at each reading. */
function callWithLimit(name) {
  const start = 5000;
  let time = start;
  function now() {
    assert.ok(time < start + 120, "the search went on past its limit");
    return time++;
  }
  const numbers = call(now, name, 100);
  assert.ok(time >= start + 100, "the search ended before its limit");
  return numbers;
}

test("the engine solves a game without a clock", () => {
  assert.deepEqual(call(noClock, "solve_tic_tac_toe"), [1, 1, 1, 0, 1, 1, 1, 1]);
});

test("the engine deepens to a win without a clock", () => {
  const [column, points] = call(noClock, "deepen_to_a_win");
  assert.ok(column === 3 || column === 6);
  assert.equal(points, 18);
});

test("an imported clock stops deepening, which still gives a move", () => {
  const [column, depth, stopped] = callWithLimit("deepen_for");
  assert.ok(column >= 1 && column <= 7);
  assert.ok(depth >= 1 && depth < 42);
  assert.equal(stopped, 1);
});

test("an imported clock stops solving", () => {
  assert.deepEqual(callWithLimit("solve_for"), [1]);
});

test("a seed gives the visits that docs/mcts.md shows, without a clock", () => {
  const visits = call(noClock, "sample_tic_tac_toe", 1000, 1);
  assert.deepEqual(visits, [78, 33, 86, 58, 386, 64, 121, 49, 125]);
});

test("an imported clock stops Monte Carlo search, which still gives a move", () => {
  const [column, playouts] = callWithLimit("sample_for");
  assert.ok(column >= 1 && column <= 7);
  assert.ok(playouts >= 50);
});

test("the host's own clock stops both searches", () => {
  for (const name of ["deepen_for", "sample_for"]) {
    const start = performance.now();
    call(() => performance.now(), name, 50);
    const elapsed = performance.now() - start;
    assert.ok(elapsed >= 50 && elapsed < 5000, `${name} took ${elapsed} ms`);
  }
});
