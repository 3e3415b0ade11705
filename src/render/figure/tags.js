/**
 * Name tags under the nodes of a drawing. They keep their size at any zoom. The tag of a node that
 * is out of sight stands at the edge of the view, and points towards it. An optional
 * tag shows only right under a node that is in sight and is large enough.
 */
import { make } from "./elements.js";

/** The least room between a tag and its node, another tag, or the edge of the view. */
const TAG_GAP = 2;

/** @typedef {{ element: HTMLElement, outline: Element }} Tag */

export class NameTags {
  /** It covers the view. */
  element = make("div", "name-tags");
  /** @type {Tag[]} */
  #tags = [];
  #areOptional = false;
  #drawing;

  /** @param {Element} drawing What holds the nodes. */
  constructor(drawing) {
    this.#drawing = drawing;
    // Each node tells a screen reader its own name.
    this.element.ariaHidden = "true";
  }

  /**
   * @param {{ name: string, group: SVGGElement }[]} named
   * @param {boolean} areOptional
   */
  show(named, areOptional) {
    this.#areOptional = areOptional;
    this.#tags = named.map(({ name, group }) => ({
      element: make("span", "name-tag", make("span", "", name)),
      outline: group.querySelector(".outline") ?? group,
    }));
    for (const { element } of this.#tags) pointTowards(element, "");
    this.element.replaceChildren(...this.#tags.map(({ element }) => element));
    this.place();
  }

  /** Puts each tag where its node is now. */
  place() {
    if (this.#tags.length === 0) return;
    const view = this.element.getBoundingClientRect();
    const drawing = this.#drawing.getBoundingClientRect();
    const measured = this.#tags.map(({ element, outline }) => ({ element, node: outline.getBoundingClientRect() }));
    for (const { element, node } of measured) pointTowards(element, arrowTowards(node, view));
    const sized = measured.map((tag) => ({ ...tag, size: tag.element.getBoundingClientRect() }));
    /** @type {DOMRect[]} */
    const taken = [];
    for (const { element, node, size } of sized) {
      const spots = spotsFor(size, node, view, drawing);
      const free = spots.filter((one) => !taken.some((other) => areTouching(one, other)));
      const spot = this.#areOptional ? free.find((one) => isSnug(one, node)) : (free[0] ?? spots[0]);
      // A tag that is left out keeps its size, so that it can be measured again.
      element.style.visibility = spot ? "" : "hidden";
      if (!spot) continue;
      taken.push(spot);
      element.style.left = `${String(spot.x - view.x)}px`;
      element.style.top = `${String(spot.y - view.y)}px`;
      drawLeader(element, spot, node);
    }
  }
}

/**
 * Gives a tag its arrow. Writing the same one again would cost a layout.
 * @param {HTMLElement} tag
 * @param {string} arrow
 */
function pointTowards({ dataset }, arrow) {
  if (dataset["arrow"] !== arrow) dataset["arrow"] = arrow;
}

/**
 * The arrow that points from the view to a node, or nothing if the middle of the node is in sight.
 * @param {DOMRect} node
 * @param {DOMRect} view
 */
function arrowTowards(node, view) {
  const x = node.x + node.width / 2;
  const y = node.y + node.height / 2;
  if (x < view.left) return "←";
  if (x > view.right) return "→";
  if (y < view.top) return "↑";
  return y > view.bottom ? "↓" : "";
}

/**
 * The places within the view that a tag may take, the best first: under its node, and then over it.
 * @param {DOMRect} tag
 * @param {DOMRect} node
 * @param {DOMRect} view
 * @param {DOMRect} drawing
 */
function spotsFor({ width, height }, node, view, drawing) {
  const centred = node.x + (node.width - width) / 2;
  const x = Math.max(view.left + TAG_GAP, Math.min(view.right - width - TAG_GAP, centred));
  const lowest = view.bottom - height;
  const pitch = height + TAG_GAP;
  // Tags would bury a tree whose nodes are far smaller than they are, so they go under all of it.
  const isTiny = node.height < height * 0.7 && drawing.bottom + TAG_GAP <= lowest;
  const highest = (isTiny ? drawing.bottom : node.bottom) + TAG_GAP;
  const spots = [];
  for (let y = Math.max(view.top, highest); y <= lowest; y += pitch) {
    spots.push(new DOMRect(x, y, width, height));
  }
  for (let y = Math.min(lowest, node.top - pitch); y >= view.top; y -= pitch) {
    spots.push(new DOMRect(x, y, width, height));
  }
  return spots;
}

/**
 * Whether a tag at `spot` hangs right under its node, and is no taller than that node.
 * @param {DOMRect} spot
 * @param {DOMRect} node
 */
function isSnug(spot, node) {
  const middle = node.x + node.width / 2;
  const isUnder = spot.left <= middle && middle <= spot.right;
  const isClose = Math.abs(spot.top - node.bottom) <= 2 * TAG_GAP;
  return isUnder && isClose && spot.height <= node.height;
}

/**
 * @param {DOMRect} one
 * @param {DOMRect} other
 */
function areTouching(one, other) {
  const isBeside = one.right + TAG_GAP <= other.left || other.right + TAG_GAP <= one.left;
  return !isBeside && one.bottom > other.top && other.bottom > one.top;
}

/**
 * Tells the styles where the line from a tag to its node runs.
 * @param {HTMLElement} element
 * @param {DOMRect} spot
 * @param {DOMRect} node
 */
function drawLeader({ style }, spot, node) {
  const isUnder = spot.top > node.top;
  const start = isUnder ? node.bottom : spot.bottom;
  const end = isUnder ? spot.top : node.top;
  style.setProperty("--leader-left", `${String(node.x + node.width / 2 - spot.x)}px`);
  style.setProperty("--leader-top", `${String(start - spot.top)}px`);
  style.setProperty("--leader-length", `${String(end - start)}px`);
}
