/** Puts the engine, the script, the styles and the examples into `dist/index.html`. */
import { gzipAsync } from "@gfx/zopfli";
import { buildSync } from "esbuild";
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

function bundled(entry: string, define: Record<string, string> = {}): (extension: string) => string {
  const options = { define, bundle: true, minify: true, write: false, outdir: "dist", target: "es2022" } as const;
  const { outputFiles } = buildSync({ ...options, entryPoints: [entry] });
  return (extension) => outputFiles.find(({ path }) => path.endsWith(extension))?.text ?? "";
}

/** Zopfli is slow, so `QUICK=1` does without it while you work on the page. */
async function zipped(bytes: Buffer): Promise<Uint8Array> {
  return process.env["QUICK"] ? gzipSync(bytes) : gzipAsync(bytes, { numiterations: 3 });
}

const [, , wasm = ""] = process.argv;
const names = readdirSync("../examples").filter((name) => name.endsWith(".lmx"));
const engine = readFileSync(wasm);
const parts: typeof BUNDLED = {
  engine: Buffer.from(await zipped(engine)).toString("base64"),
  build: createHash("sha256").update(engine).digest("hex").slice(0, 16),
  worker: bundled("src/worker.ts")(".js"),
  scripts: names.sort().map((name) => ({ name, text: readFileSync(`../examples/${name}`, "utf8") })),
};
const main = bundled("src/main.ts", { BUNDLED: JSON.stringify(parts) });
// This has a script of its own, which a browser can run even if it cannot parse the main one.
const { outputFiles } = buildSync({ entryPoints: ["src/support.ts"], bundle: true, minify: true, write: false, target: "es2015", globalName: "browser" });
const support = outputFiles[0]?.text ?? "";
const page = readFileSync("src/page.html", "utf8")
  .replace(/<!--(\w+\.html)-->/g, (_, part: string) => readFileSync(`src/${part}`, "utf8"))
  .replace("/*STYLE*/", () => main(".css"))
  .replace("/*SCRIPT*/", () => `${support}</script><script>if(browser.isSupported){${main(".js")}}`);
mkdirSync("dist", { recursive: true });
writeFileSync("dist/index.html.new", page);
renameSync("dist/index.html.new", "dist/index.html");
console.log(`wrote web/dist/index.html, ${String(Math.round(page.length / 1000))} kB`);
