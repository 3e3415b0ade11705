/** The browser, and the built page, for the tests and the benchmark. */
import { type Browser, chromium, firefox } from "playwright-core";

export const PAGE = new URL("dist/index.html", import.meta.url).href;

/** Chromium is the default. `TEST_BROWSER=firefox` chooses Firefox. */
export const IS_FIREFOX = process.env["TEST_BROWSER"] === "firefox";

export function launch(): Promise<Browser> {
  if (!IS_FIREFOX)
    return chromium.launch({ executablePath: process.env["CHROMIUM"] ?? "/usr/bin/chromium" });
  // This channel drives Mozilla's own build, through WebDriver BiDi.
  const executablePath = process.env["FIREFOX"] ?? "/usr/bin/firefox-esr";
  return firefox.launch({ channel: "moz-firefox", executablePath });
}
