/** A drawing of a tree that can be panned, zoomed and walked through, by pointer or by key. */
import { Camera } from "./camera.js";
import { button, make } from "./elements.js";
import { nodesNamedIn } from "./names.js";
import { NameTags } from "./tags.js";

export { button, make };

/** A pointer that moves further has dragged, and not clicked. */
const SLOP = 6;
/** How much one press of a button or key zooms. */
const ZOOM_STEP = 1.4;
/** @type {Record<string, Point>} */
const ARROWS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
let stages = 0;

/** @typedef {{ x: number, y: number }} Point */

export class Stage {
  /** What is scaled: the drawing, and anything that is laid over it. */
  sheet = make("div", "sheet");
  #camera = new Camera();
  #tags = new NameTags(this.#camera);
  view = make("div", "view", this.sheet, this.#tags.element);
  element = make(
    "div",
    "figure",
    this.view,
    make(
      "div",
      "zoom",
      button("", "+", () => this.zoom(ZOOM_STEP), "Zoom in"),
      button("", "−", () => this.zoom(1 / ZOOM_STEP), "Zoom out"),
      button("", "Fit", () => this.fitWhole(), "Fit the whole tree"),
    ),
  );
  /** @type {SVGGElement[]} */
  groups = [];
  /** @type {Replay.Node[]} */
  nodes = [];
  /** Is told of a node that is clicked, or of `null` for a click beside them. @type {(id: number | null) => void} */
  onchoose = () => {};
  /** The least scale at which a whole tree is shown while it is worked on. */
  smallest = 0.75;
  /** The least scale at which a whole tree is shown before and after that. */
  smallestAtRest = 0;
  #prefix = `stage${String(stages++)}-`;
  #svg = /** @type {SVGSVGElement | null} */ (null);
  /** The node that is kept in sight. It is `null` after Fit. @type {{ id: number, closely: boolean } | null} */
  #follows = { id: 0, closely: false };
  /** The nodes that `showNames` was given last. @type {number[]} */
  #named = [];
  #areNamesOptional = false;
  #cursor = 0;
  /** @type {Map<number, Point>} */
  #pointers = new Map();
  #dragged = 0;

  constructor() {
    new ResizeObserver(([entry]) => {
      if (!entry || entry.contentRect.width === 0) return;
      this.#camera.view = entry.contentRect;
      this.#tags.readFont();
      if (this.#follows) this.follow(this.#follows.id, this.#follows.closely);
      else this.fitWhole();
    }).observe(this.view);
    this.view.tabIndex = -1;
    this.view.addEventListener("pointerdown", (event) => this.#press(event));
    this.view.addEventListener("pointermove", (event) => this.#drag(event));
    for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
      this.view.addEventListener(type, (event) => this.#release(event));
    }
    this.view.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    // The arrows go on stepping after a click.
    this.view.addEventListener("mousedown", (event) => {
      if (!(event.target instanceof HTMLInputElement)) event.preventDefault();
    });
  }

  /**
   * @param {SVGSVGElement} svg
   * @param {Replay.Node[]} nodes
   */
  show(svg, nodes) {
    const hadFocus = document.activeElement === this.#svg;
    if (nodes.length !== this.nodes.length) this.#camera.isZoomed = false;
    this.#svg = svg;
    this.nodes = nodes;
    this.#camera.setDrawing(svg.viewBox.baseVal);
    this.groups = [...svg.querySelectorAll("g.node")].filter((g) => g instanceof SVGGElement);
    this.#cursor = Math.min(this.#cursor, nodes.length - 1);
    svg.querySelector("title")?.remove();
    svg.querySelector(".headings")?.setAttribute("aria-hidden", "true");
    svg.role = "tree";
    svg.tabIndex = 0;
    svg.ariaLabel = `A game tree of ${String(nodes.length)} nodes. Arrows move, Enter chooses, Shift and arrows pan`;
    /** @type {number[]} */
    const levels = [];
    this.groups.forEach((group, id) => {
      levels[id] = (levels[nodes[id]?.parent ?? -1] ?? 0) + 1;
      Object.assign(group, { id: this.#prefix + String(id), role: "treeitem", ariaLevel: levels[id] });
      this.describe(id, "");
    });
    svg.addEventListener("keydown", (event) => this.#key(event));
    svg.addEventListener("focus", () => this.#moveCursor(this.#cursor));
    this.sheet.replaceChildren(svg);
    this.showNames([]);
    if (hadFocus) svg.focus({ preventScroll: true });
  }

  /**
   * Says what a screen reader tells of a node, after its name and kind.
   * @param {number} id
   * @param {string} state
   */
  describe(id, state) {
    const node = this.nodes[id];
    const group = this.groups[id];
    if (node && group) group.ariaLabel = [node.name, node.kind, state].filter(Boolean).join(", ");
  }

  /**
   * Shows the names of these nodes under them, and of no others.
   * @param {number[]} ids
   * @param {boolean} areOptional Whether a name is left out where there is no room for it.
   */
  showNames(ids, areOptional = false) {
    this.#named = ids;
    this.#areNamesOptional = areOptional;
    this.showNamesIn("");
  }

  /**
   * Shows the names of the nodes that `text` names, as in "[2 2] is pruned at B". They stand in
   * for those of `showNames`, which an empty text brings back.
   * @param {string} text
   */
  showNamesIn(text) {
    if (text) this.#tags.show(this.#withNames(nodesNamedIn(text, this.nodes), text), false);
    else this.#tags.show(this.#withNames(this.#named, ""), this.#areNamesOptional);
  }

  /**
   * @param {number[]} ids
   * @param {string} text Where it calls a labelled node by its path, the tag does so too.
   */
  #withNames(ids, text) {
    return ids.flatMap((id) => {
      const node = this.nodes[id];
      const group = this.groups[id];
      if (!node || !group) return [];
      return [{ name: node.parent !== null && text.includes(node.path) ? node.path : node.name, group }];
    });
  }

  focus() {
    this.#svg?.focus({ preventScroll: true });
  }

  /**
   * Keeps a node in sight, and with `closely` large enough to read.
   * @param {number} id
   * @param {boolean} closely
   */
  follow(id, closely) {
    this.#follows = { id, closely };
    const node = this.nodes[id];
    if (!node || this.#camera.view.width === 0) return;
    this.#camera.follow(node, closely ? this.smallest : this.smallestAtRest);
    this.#place();
  }

  /** Shows the whole tree, until the next node is followed. */
  fitWhole() {
    this.#follows = null;
    this.#camera.fit();
    this.#place();
  }

  /** @param {number} factor */
  zoom(factor, cx = this.#camera.view.width / 2, cy = this.#camera.view.height / 2) {
    this.#follows ??= { id: this.#cursor, closely: false };
    this.#camera.zoom(factor, cx, cy);
    this.#place();
  }

  /**
   * @param {number} dx
   * @param {number} dy
   * @returns {boolean} Whether anything has moved.
   */
  #pan(dx, dy) {
    const hasMoved = this.#camera.pan(dx, dy);
    this.#place();
    return hasMoved;
  }

  /** Shows what the camera sees. */
  #place() {
    const { x, y, scale, isCutOff } = this.#camera;
    this.sheet.style.transform = `translate(${String(x)}px, ${String(y)}px) scale(${String(scale)})`;
    // A finger scrolls the page, unless there is more of the tree to scroll to.
    this.view.style.touchAction = isCutOff ? "none" : "pan-y";
    this.#tags.place();
  }

  /** Takes the focus from an editor or a menu elsewhere on the page, which would get the next keys. */
  #takeKeys() {
    const own = this.element.closest(".player") ?? this.element;
    if (!own.contains(document.activeElement)) this.view.focus({ preventScroll: true });
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (event.button !== 0 || event.target instanceof HTMLInputElement) return;
    this.#takeKeys();
    if (event.isPrimary) this.#pointers.clear();
    this.#pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    this.#dragged = this.#pointers.size > 1 ? Infinity : 0;
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const last = this.#pointers.get(event.pointerId);
    if (!last || event.buttons === 0) return;
    const now = { x: event.clientX, y: event.clientY };
    const other = [...this.#pointers.values()].find((pointer) => pointer !== last);
    this.#pointers.set(event.pointerId, now);
    this.#dragged += Math.hypot(now.x - last.x, now.y - last.y);
    if (this.#dragged < SLOP) return;
    this.view.setPointerCapture(event.pointerId);
    this.view.classList.add("dragged");
    if (other) {
      const { left, top } = this.view.getBoundingClientRect();
      this.zoom(distance(now, other) / distance(last, other), other.x - left, other.y - top);
    } else {
      this.#pan(now.x - last.x, now.y - last.y);
    }
  }

  /** @param {PointerEvent} event */
  #release(event) {
    if (!this.#pointers.delete(event.pointerId)) return;
    this.view.classList.remove("dragged");
    if (event.type !== "pointerup" || this.#dragged >= SLOP) return;
    const group = event.target instanceof Element ? event.target.closest("g.node") : null;
    const id = this.groups.findIndex((own) => own === group);
    if (id >= 0) this.#cursor = id;
    this.onchoose(id < 0 ? null : id);
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    if (event.ctrlKey || event.metaKey) {
      const { left, top } = this.view.getBoundingClientRect();
      this.zoom(Math.exp(-Math.max(-30, Math.min(30, event.deltaY)) / 100), event.clientX - left, event.clientY - top);
    } else if (!this.#pan(-event.deltaX, -event.deltaY)) {
      return;
    }
    event.preventDefault();
  }

  /** @param {number} id */
  #moveCursor(id) {
    this.groups[this.#cursor]?.classList.remove("cursor");
    this.#cursor = id;
    this.groups[id]?.classList.add("cursor");
    this.#svg?.setAttribute("aria-activedescendant", this.#prefix + String(id));
    this.follow(id, true);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const { key } = event;
    const arrow = ARROWS[key];
    if (arrow && event.shiftKey) this.#pan(-80 * arrow.x, -80 * arrow.y);
    else if (arrow) this.#moveCursor(neighbour(this.nodes, this.#cursor, arrow));
    else if (key === "Enter") this.onchoose(this.#cursor);
    else if (key === "+" || key === "=") this.zoom(ZOOM_STEP);
    else if (key === "-") this.zoom(1 / ZOOM_STEP);
    else if (key === "0") this.fitWhole();
    else return;
    event.preventDefault();
  }
}

/**
 * The node next to node `id` in a direction, or else that node itself.
 * @param {Replay.Node[]} nodes
 * @param {number} id
 * @param {Point} direction
 */
function neighbour(nodes, id, direction) {
  const here = nodes[id];
  if (!here) return id;
  if (direction.y < 0) return here.parent ?? id;
  if (direction.y > 0) {
    const child = nodes.findIndex((node) => node.parent === id);
    return child < 0 ? id : child;
  }
  const row = [...nodes.entries()].filter(([, node]) => node.y === here.y).sort(([, a], [, b]) => a.x - b.x);
  const place = row.findIndex(([other]) => other === id);
  return row[place + direction.x]?.[0] ?? id;
}

/**
 * It is never 0, so that one distance can be divided by another.
 * @param {Point} from
 * @param {Point} to
 */
function distance(from, to) {
  return Math.hypot(from.x - to.x, from.y - to.y) || 1;
}
