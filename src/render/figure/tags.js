/**
 * Name tags under the nodes of a drawing. They keep their size at any zoom. The tag of a node that
 * is out of sight stands at the edge of the view, and points towards it. An optional
 * tag shows only right under a node that is in sight and is large enough.
 *
 * Every size and place is computed, because reading one from the page would force a layout in the
 * middle of each step. Places are in pixels from the top left corner of the view.
 */
import { make, write } from "./elements.js";

/** The least room between a tag and its node, another tag, or the edge of the view. */
const TAG_GAP = 2;
/** A tag's height and its padding in ems, and its largest share of the view, as in `player.css`. */
const TAG_HEIGHT = 1.25;
const TAG_PADDING = 0.25;
const TAG_WIDEST = 0.9;

/**
 * @typedef {object} Tag
 * @property {HTMLElement} element
 * @property {string} name
 * @property {DOMRect} outline The box of its node, in the coordinates of the drawing.
 */

/**
 * What the tags ask of the camera.
 * @typedef {object} TagCamera
 * @property {{ width: number, height: number }} view
 * @property {DOMRect} drawingInView
 * @property {(box: DOMRect) => DOMRect} inView
 */

export class NameTags {
  /** It covers the view. */
  element = make("div", "name-tags");
  /** @type {Tag[]} */
  #tags = [];
  #areOptional = false;
  #camera;
  /** Measures text in the font of the tags. */
  #ruler = make("canvas").getContext("2d");
  #fontSize = 0;

  /** @param {TagCamera} camera */
  constructor(camera) {
    this.#camera = camera;
    // Each node tells a screen reader its own name.
    this.element.ariaHidden = "true";
  }

  /** Takes the font from the styles. Call this once the tags are on the page. */
  readFont() {
    const { fontWeight, fontSize, fontFamily } = getComputedStyle(this.element);
    this.#fontSize = parseFloat(fontSize);
    if (this.#ruler) this.#ruler.font = `${fontWeight} ${fontSize} ${fontFamily}`;
  }

  /**
   * @param {{ name: string, group: SVGGElement }[]} named
   * @param {boolean} areOptional
   */
  show(named, areOptional) {
    this.#areOptional = areOptional;
    for (const { element } of this.#tags.slice(named.length)) element.remove();
    this.#tags = named.map(({ name, group }, n) => {
      // An element that is used again costs the browser less than a new one.
      const element = this.#tags[n]?.element ?? this.element.appendChild(make("span", "name-tag", make("span")));
      write(element.firstElementChild, name);
      return { element, name, outline: boxAround(group.querySelector(".outline")) };
    });
    this.place();
  }

  /** Puts each tag where its node is now. */
  place() {
    const camera = this.#camera;
    if (camera.view.width === 0) return;
    const view = new DOMRect(0, 0, camera.view.width, camera.view.height);
    /** @type {DOMRect[]} */
    const taken = [];
    for (const { element, name, outline } of this.#tags) {
      const node = camera.inView(outline);
      const arrow = arrowTowards(node, view);
      const spots = spotsFor(this.#sizeOf(name, arrow), node, view, camera.drawingInView);
      const free = spots.filter((one) => !taken.some((other) => areTouching(one, other)));
      const spot = this.#areOptional ? free.find((one) => isSnug(one, node)) : (free[0] ?? spots[0]);
      if (element.dataset["arrow"] !== arrow) element.dataset["arrow"] = arrow;
      element.hidden = !spot;
      if (!spot) continue;
      taken.push(spot);
      element.style.left = `${String(spot.x)}px`;
      element.style.top = `${String(spot.y)}px`;
      drawLeader(element, spot, node);
    }
  }

  /**
   * @param {string} name
   * @param {string} arrow
   */
  #sizeOf(name, arrow) {
    const text = arrow ? `${name} ${arrow}` : name;
    const textWidth = this.#ruler?.measureText(text).width ?? text.length * this.#fontSize;
    const width = textWidth + 2 * TAG_PADDING * this.#fontSize;
    return new DOMRect(0, 0, Math.min(width, TAG_WIDEST * this.#camera.view.width), TAG_HEIGHT * this.#fontSize);
  }
}

/**
 * The box around the outline of a node, which is a circle or a polygon.
 * @param {Element | null} outline
 */
function boxAround(outline) {
  if (outline instanceof SVGCircleElement) {
    const radius = outline.r.baseVal.value;
    return new DOMRect(outline.cx.baseVal.value - radius, outline.cy.baseVal.value - radius, 2 * radius, 2 * radius);
  }
  if (!(outline instanceof SVGPolygonElement)) return new DOMRect();
  const xs = Array.from(outline.points, ({ x }) => x);
  const ys = Array.from(outline.points, ({ y }) => y);
  const left = Math.min(...xs);
  const top = Math.min(...ys);
  return new DOMRect(left, top, Math.max(...xs) - left, Math.max(...ys) - top);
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
