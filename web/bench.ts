/** The page's size and speed. The engine races the release build of the command. */
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import type { Page } from "playwright-core";
import { PAGE, launch } from "./browser.ts";

const WORK = [
  "(lazy-negamax (uniform 8 11))",
  "(deepen (connect-four) :depth 18)",
  "(pruned-max-n (ludo :red [3 20 -1] :green [46 10 -1] :blue [6 9 31] :roll 6) :depth 9)",
  "(lazy-negamax (unfold 1 :moves (fn [n] [(* 2 n) (+ n 3) (+ n 7)]) :score #(mod (* % 7919) 101)) :depth 17)",
];

function told(times: number[]): string {
  const at = (share: number): string => (times.toSorted((a, b) => a - b)[Math.floor(times.length * share)] ?? NaN).toFixed(1);
  return `median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms`;
}

async function open(page: Page, code: string): Promise<void> {
  await page.goto("about:blank");
  await page.goto(`${PAGE}#code=${encodeURIComponent(code)}`);
  await page.waitForSelector("#watch .node");
}

/** The time of `code` on the page's thread, with style and layout, once a frame. */
function timed(page: Page, code: string): Promise<number[]> {
  return page.evaluate(`(async () => {
    const times = [];
    for (let n = 0; n < 150; n++) {
      await new Promise(requestAnimationFrame);
      const start = performance.now();
      ${code};
      document.querySelector("#watch svg").getBoundingClientRect();
      times.push(performance.now() - start);
    }
    return times;
  })()`);
}

/** The time from frame to frame while the wheel turns. */
function frames(page: Page, wheel: string): Promise<number[]> {
  return page.evaluate(`(async () => {
    const stamps = [];
    for (let n = 0; n < 150; n++) {
      stamps.push(await new Promise(requestAnimationFrame));
      document.querySelector("#watch .view").dispatchEvent(new WheelEvent("wheel", ${wheel}));
    }
    return stamps.slice(1).map((stamp, n) => stamp - stamps[n]);
  })()`);
}

const built = readFileSync(new URL(PAGE));
console.log(`size: ${(built.length / 1e6).toFixed(2)} MB, zipped ${(gzipSync(built).length / 1e6).toFixed(2)} MB`);

const browser = await launch();
const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
const leaves = (from: number): string => `(tree [${Array.from({ length: 81 }, (_, n) => (from + n * 37) % 100).join(" ")}] :branching 3)`;
await open(page, leaves(0));
await page.click("#watch .start");
console.log(`81 leaves, a step: ${told(await timed(page, 'document.querySelector("#watch .step").click()'))}`);
for (let n = 1; n <= 60; n++) {
  await page.fill(".cm-content", leaves(n));
  await page.waitForTimeout(60);
}
const redraws = await page.evaluate<number[]>('performance.getEntriesByName("redraw").slice(10).map((entry) => entry.duration)');
console.log(`81 leaves, from new text to its drawing: ${told(redraws)}`);

await open(page, "(uniform 10 3)");
console.log(`1,111 nodes, a frame of panning: ${told(await frames(page, "{ deltaX: 25 }"))}`);
console.log(`1,111 nodes, a frame of zooming: ${told(await frames(page, "{ ctrlKey: true, deltaY: n % 60 < 30 ? -4 : 4 }"))}`);

execFileSync("cargo", ["build", "--release", "--quiet"], { cwd: "..", stdio: "inherit" });
for (const work of WORK) {
  const [native, web] = [[] as number[], [] as number[]];
  for (let round = 0; round < 5; round++) {
    const line = execFileSync("../target/release/lazymax", ["--json", "-e", work], { encoding: "utf8" });
    const ours = JSON.parse(line) as { seconds: number; nodes: number };
    const [theirs] = await page.evaluate<(typeof ours)[]>(`lazymax.run(${JSON.stringify(work)})`);
    if (theirs?.nodes !== ours.nodes) throw new Error(`the page and the command differ on ${work}`);
    native.push(ours.seconds);
    web.push(theirs.seconds);
  }
  const [fast, slow] = [Math.min(...native), Math.min(...web)];
  console.log(`${(fast / slow).toFixed(2)}× native (${fast.toFixed(3)} s and ${slow.toFixed(3)} s): ${work}`);
}
await browser.close();
