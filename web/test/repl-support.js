import { PAGE, sees } from "./support.js";

export const REPL = `${PAGE}#code=&tab=repl`;

export async function enter(page, text) {
  await page.locator("#run:visible").waitFor();
  const entries = await page.locator(".echo").count();
  await page.fill("#entry", text);
  await page.press("#entry", "Enter");
  await page.locator(".echo").nth(entries).waitFor();
}

/** Enters `text`, waits for its end, and gives the last thing in the log that is no button. */
export async function value(page, text) {
  await enter(page, text);
  await page.locator("#run:visible").waitFor();
  return (await page.locator("#log pre").last().innerText()).trim();
}

/** Starts a search that would take for ever, and stops it. */
export async function stop(page, before = "") {
  await enter(page, `${before} (minimax (uniform 10 40))`.trim());
  await sees(page, "#offers", "nodes");
  await page.click("#stop");
  await sees(page, "#log", "all is as it was");
}
