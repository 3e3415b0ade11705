/** Chromium, and the built page, for the tests and the benchmark. */
import { type Browser, chromium } from "playwright-core";

export const PAGE = new URL("dist/index.html", import.meta.url).href;

export function launch(): Promise<Browser> {
  return chromium.launch({ executablePath: process.env["CHROMIUM"] ?? "/usr/bin/chromium" });
}
