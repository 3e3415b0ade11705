/** The Download menu. A file shows what the screen shows: the step, the order and both searches. */
import { shape } from "./dom.ts";
import type { Engine } from "./engine.ts";
import { download, rastered } from "./files.ts";
import type { TextSubject } from "./protocol.ts";
import { type State, subjectOf } from "./state.ts";

/** The pixels that the name of a search takes above its picture. */
const HEADING = 30;

/** A search that is on the screen. */
export interface ShownSearch {
  name: string;
  subject: TextSubject;
  /** `null` once it has ended. */
  step: number | null;
}

/** @param searches None for an exercise, which is saved blank. */
export async function saveAs(
  format: string,
  engine: Engine,
  state: State,
  searches: ShownSearch[],
): Promise<void> {
  if (format === "text") return download("tree.txt", state.code);
  const subject = subjectOf(state);
  if (format === "lmx") {
    const script = await engine.ask("figure", {
      subject,
      file: "tree.lmx",
      blank: false,
      step: null,
    });
    return download("tree.lmx", script);
  }
  const extension = format === "png" ? "svg" : format;
  const blank = searches.length === 0;
  const shown = blank ? [{ name: "", subject, step: null }] : searches;
  const figures = await Promise.all(
    shown.map((search) => figureOf(engine, search, extension, blank)),
  );
  if (extension === "svg") {
    const picture = joined(figures);
    return download(`tree.${format}`, format === "png" ? await rastered(picture) : picture);
  }
  // A file of these formats holds one search.
  for (const { name, text } of figures)
    download(figures.length > 1 ? `tree-${name}.${format}` : `tree.${format}`, text);
}

interface NamedFigure {
  name: string;
  text: string;
}

async function figureOf(
  engine: Engine,
  search: ShownSearch,
  extension: string,
  blank: boolean,
): Promise<NamedFigure> {
  const { name, subject, step } = search;
  return {
    name,
    text: await engine.ask("figure", { subject, file: `tree.${extension}`, blank, step }),
  };
}

/** The pictures in one SVG, side by side under their names. A single picture stays as it is. */
function joined(figures: NamedFigure[]): string {
  const [first, second] = figures;
  if (first && !second) return first.text;
  const parts: Element[] = [];
  let width = 0;
  let height = 0;
  for (const { name, text } of figures) {
    const picture = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
    picture.setAttribute("x", String(width));
    picture.setAttribute("y", String(HEADING));
    const lettering = {
      "font-family": picture.getAttribute("font-family") ?? "",
      "font-weight": "bold",
    };
    parts.push(shape("text", { x: width + 10, y: HEADING - 8, ...lettering }, name), picture);
    width += Number(picture.getAttribute("width"));
    height = Math.max(height, HEADING + Number(picture.getAttribute("height")));
  }
  const ground = shape("rect", { width, height, fill: "#fff" });
  const viewBox = `0 0 ${String(width)} ${String(height)}`;
  return new XMLSerializer().serializeToString(
    shape("svg", { width, height, viewBox }, ground, ...parts),
  );
}
