/** Files in and out. */
import { make } from "./dom.ts";
import { type Engine, Refusal } from "./engine.ts";
import type { TextFile } from "./protocol.ts";

const LARGEST_FILE = 2 << 20;

/** Browsers draw no canvas with a longer side, or with more pixels. */
const LONGEST_SIDE = 16_000;
const MOST_PIXELS = 16_000_000;

export function download(name: string, contents: Blob | string): void {
  const href = URL.createObjectURL(typeof contents === "string" ? new Blob([contents]) : contents);
  Object.assign(make("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export async function read(engine: Engine, file: File): Promise<TextFile> {
  if (file.size > LARGEST_FILE) {
    throw new Refusal({
      message: `${file.name} passes the page's limit of 2 MiB`,
      hint: "the lazymax command takes 64 MiB",
    });
  }
  const bytes = [...new Uint8Array(await file.arrayBuffer())];
  return { name: file.name, text: await engine.ask("decode", { bytes }) };
}

export async function rastered(svg: string): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  await image.decode();
  const { width, height } = image;
  const scale = Math.min(
    3,
    LONGEST_SIDE / Math.max(width, height),
    Math.sqrt(MOST_PIXELS / (width * height)),
  );
  const canvas = new OffscreenCanvas(Math.ceil(width * scale), Math.ceil(height * scale));
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}
