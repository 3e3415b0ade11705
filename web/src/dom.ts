/** Small helpers for the page's elements. */
import { make } from "../../src/render/figure/stage.js";
import type { PageDrawing, PageFault, StyledLine } from "./protocol.ts";

export { button, make } from "../../src/render/figure/stage.js";

export function byId<T extends HTMLElement>(id: string, type: new () => T): T {
  const element = document.getElementById(id);
  if (element instanceof type) return element;
  throw new Error(`the page lacks #${id}`);
}

export function onClick(id: string, act: () => unknown): void {
  byId(id, HTMLElement).addEventListener("click", act);
}

export function spans(text: StyledLine): (Node | string)[] {
  return text.map(([role, part]) => (role === "plain" ? part : make("span", `role-${role}`, part)));
}

export function paragraphs(sentences: StyledLine[]): HTMLElement[] {
  return sentences.map((sentence) => make("p", "", ...spans(sentence)));
}

export function complaint({ message, hint }: PageFault): HTMLElement {
  return make("p", "fault", make("strong", "", message), hint ? ` — ${hint}` : "");
}

/** The engine has escaped all that is text in it. */
export function parsed({ svg, search }: PageDrawing): {
  svg: SVGSVGElement;
  search: Replay.Search;
} {
  const template = make("template");
  template.innerHTML = svg;
  return { svg: template.content.firstElementChild as SVGSVGElement, search };
}

export function shape<K extends keyof SVGElementTagNameMap>(
  tag: K,
  attributes: Record<string, string | number>,
  ...children: (Node | string)[]
): SVGElementTagNameMap[K] {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

let toastTimer: ReturnType<typeof setTimeout> | undefined;

/** Says something for a few seconds. */
export function toast(text: string): void {
  const element = byId("toast", HTMLElement);
  element.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (element.textContent = ""), 5000);
}

export function freshSeed(): number {
  return Math.floor(Math.random() * 1_000_000);
}

/** When something was saved, in few words. */
export function whenSaved(time: number): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: "short", timeStyle: "short" });
}
