/** A drawing of a tree that can be panned, zoomed and walked through, by pointer or by key. */

/** At this scale the smallest text has 11 pixels. */
const LEGIBLE = 1;
const LARGEST = 3;
/** A pointer that moves further has dragged, and not clicked. */
const SLOP = 6;
let stages = 0;

/**
 * An element with a class and children. Strings among them stay text.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function make(tag, className = "", ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {string} className
 * @param {string} text
 * @param {() => unknown} act
 * @param {string} [label] Its name, where the text is a mere sign.
 * @returns {HTMLButtonElement}
 */
export function button(className, text, act, label) {
  const element = make("button", className, text);
  element.type = "button";
  if (label) element.ariaLabel = element.title = label;
  element.addEventListener("click", act);
  return element;
}

export class Stage {
  /** What is scaled: the drawing, and anything that is laid over it. */
  sheet = make("div", "sheet");
  view = make("div", "view", this.sheet);
  element = make(
    "div",
    "figure",
    this.view,
    make(
      "div",
      "zoom",
      button("", "−", () => this.zoom(1 / 1.4), "Zoom out"),
      button("", "+", () => this.zoom(1.4), "Zoom in"),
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
  #prefix = `stage${String(stages++)}-`;
  #svg = /** @type {SVGSVGElement | null} */ (null);
  #drawn = { width: 1, height: 1 };
  #shown = { width: 0, height: 0 };
  #at = { x: 0, y: 0, scale: 1 };
  /** Whether the reader has chosen the scale. */
  #isZoomed = false;
  #follows = { id: 0, closely: false };
  #cursor = 0;
  /** @type {Map<number, { x: number, y: number }>} */
  #pointers = new Map();
  #dragged = 0;

  constructor() {
    new ResizeObserver(([entry]) => {
      if (!entry || entry.contentRect.width === 0) return;
      this.#shown = entry.contentRect;
      this.follow(this.#follows.id, this.#follows.closely);
    }).observe(this.view);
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
    if (nodes.length !== this.nodes.length) this.#isZoomed = false;
    [this.#svg, this.nodes] = [svg, nodes];
    this.#drawn = { width: svg.viewBox.baseVal.width, height: svg.viewBox.baseVal.height };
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
    if (hadFocus) svg.focus({ preventScroll: true });
  }

  /**
   * Says what a screen reader tells of a node, after its name and kind.
   * @param {number} id
   * @param {string} state
   */
  describe(id, state) {
    const [node, group] = [this.nodes[id], this.groups[id]];
    if (node && group) group.ariaLabel = [node.name, node.kind, state].filter(Boolean).join(", ");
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
    const { width, height } = this.#shown;
    const node = this.nodes[id];
    if (!node || width === 0) return;
    let { x, y, scale } = this.#at;
    if (!this.#isZoomed) {
      // Seeing the whole tree is worth smaller text, except while it is worked on at a small screen.
      const [close, far] = width < 600 ? [LEGIBLE, 0.2] : [this.smallest, 0.3];
      const least = closely ? close : far;
      scale = this.#fitting() < least ? LEGIBLE : this.#fitting();
    }
    const [across, down] = [x + node.x * scale, y + (node.y + 15) * scale];
    const [isNew, side] = [scale !== this.#at.scale, Math.min(90 * scale, width / 2)];
    if (isNew || across < side || across > width - side) x = width / 2 - node.x * scale;
    if (isNew || down < 25 * scale || down > height - 35 * scale) y = height / 2 - (node.y + 15) * scale;
    this.#place(x, y, scale);
  }

  fitWhole() {
    this.#isZoomed = this.#fitting() < LEGIBLE;
    this.#place(0, 0, this.#fitting());
  }

  /** @param {number} factor */
  zoom(factor, cx = this.#shown.width / 2, cy = this.#shown.height / 2) {
    const { x, y, scale } = this.#at;
    const next = Math.min(LARGEST, Math.max(Math.min(this.#fitting(), LEGIBLE), scale * factor));
    this.#isZoomed = true;
    this.#place(cx - ((cx - x) * next) / scale, cy - ((cy - y) * next) / scale, next);
  }

  #fitting() {
    const [drawn, shown] = [this.#drawn, this.#shown];
    return Math.min(1.75, shown.width / drawn.width, shown.height / drawn.height);
  }

  /**
   * What is smaller than the view is centred in it, and what is larger covers it.
   * @param {number} x
   * @param {number} y
   * @param {number} scale
   */
  #place(x, y, scale) {
    /** @type {(at: number, spare: number) => number} */
    const held = (at, spare) => Math.round(spare >= 0 ? spare / 2 : Math.max(spare, Math.min(0, at)));
    const spareHeight = this.#shown.height - this.#drawn.height * scale;
    this.#at = { x: held(x, this.#shown.width - this.#drawn.width * scale), y: held(y, spareHeight), scale };
    this.sheet.style.transform = `translate(${String(this.#at.x)}px, ${String(this.#at.y)}px) scale(${String(scale)})`;
    // A finger scrolls the page, unless there is more of the tree to scroll to.
    this.view.style.touchAction = spareHeight < -1 ? "none" : "pan-y";
  }

  /**
   * @param {number} dx
   * @param {number} dy
   * @returns {boolean} Whether anything has moved.
   */
  #pan(dx, dy) {
    const { x, y, scale } = this.#at;
    this.#place(x + dx, y + dy, scale);
    return x !== this.#at.x || y !== this.#at.y;
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (event.button !== 0 || event.target instanceof HTMLInputElement) return;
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
      const apart = (/** @type {typeof now} */ from) => Math.hypot(from.x - other.x, from.y - other.y) || 1;
      this.zoom(apart(now) / apart(last), other.x - left, other.y - top);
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
    const here = this.nodes[this.#cursor];
    if (!here || event.altKey || event.ctrlKey || event.metaKey) return;
    const row = [...this.nodes.entries()].filter(([, node]) => node.y === here.y).sort((a, b) => a[1].x - b[1].x);
    const place = row.findIndex(([id]) => id === this.#cursor);
    const child = this.nodes.findIndex((node) => node.parent === this.#cursor);
    /** @type {(dx: number, dy: number, id: number | null | undefined) => void} */
    const go = (dx, dy, id) => {
      if (event.shiftKey) this.#pan(dx * 80, dy * 80);
      else this.#moveCursor(id ?? this.#cursor);
    };
    /** @type {Record<string, () => void>} */
    const acts = {
      ArrowLeft: () => go(1, 0, row[place - 1]?.[0]),
      ArrowRight: () => go(-1, 0, row[place + 1]?.[0]),
      ArrowUp: () => go(0, 1, here.parent),
      ArrowDown: () => go(0, -1, child < 0 ? null : child),
      Enter: () => this.onchoose(this.#cursor),
      "+": () => this.zoom(1.4),
      "=": () => this.zoom(1.4),
      "-": () => this.zoom(1 / 1.4),
      0: () => this.fitWhole(),
    };
    const act = acts[event.key];
    if (!act) return;
    event.preventDefault();
    act();
  }
}
