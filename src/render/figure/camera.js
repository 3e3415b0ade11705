/** Which part of a drawing is in sight, and how large. */

/** At this scale the smallest text has 11 pixels. */
const LEGIBLE = 1;
const LARGEST = 3;
/** A small tree grows to this scale at most, unless the reader zooms in. */
const LARGEST_FITTED = 1.75;
/** The height that is kept free under a drawing, for the names of its leaves. */
const ROOM_FOR_NAMES = 24;

/** @typedef {{ width: number, height: number }} Size */

export class Camera {
  /** Where the drawing's top left corner is in the view. */
  x = 0;
  y = 0;
  scale = 1;
  /** @type {Size} */
  view = { width: 0, height: 0 };
  /** @type {Size} */
  #drawing = { width: 1, height: 1 };
  /** Whether the reader has chosen the scale. */
  isZoomed = false;

  /** @param {Size} size */
  setDrawing({ width, height }) {
    this.#drawing = { width, height: height + ROOM_FOR_NAMES };
  }

  /** Whether the drawing is higher than the view. */
  get isCutOff() {
    return this.#drawing.height * this.scale > this.view.height + 1;
  }

  /** The box of the whole drawing in the view. */
  get drawingInView() {
    return this.inView(new DOMRect(0, 0, this.#drawing.width, this.#drawing.height - ROOM_FOR_NAMES));
  }

  /**
   * Where a box of the drawing is in the view.
   * @param {DOMRect} box
   */
  inView({ x, y, width, height }) {
    const { scale } = this;
    return new DOMRect(this.x + x * scale, this.y + y * scale, width * scale, height * scale);
  }

  /**
   * Keeps a node in sight, with its notes and, if there is room, its children.
   * @param {Replay.Node} node
   * @param {number} smallest The whole tree is shown if it fits at this scale, or at a larger one.
   */
  follow(node, smallest) {
    const { width, height } = this.view;
    const ownScale = this.#fitting() < smallest ? LEGIBLE : this.#fitting();
    const scale = this.isZoomed ? this.scale : ownScale;
    const isNewScale = scale !== this.scale;
    const across = this.x + node.x * scale;
    const down = this.y + node.y * scale;
    const beside = Math.min(90 * scale, width / 2);
    const below = Math.min(130 * scale, height * 0.7);
    const staysAcross = !isNewScale && across >= beside && across <= width - beside;
    const staysDown = !isNewScale && down >= 10 * scale && down <= height - below;
    const x = staysAcross ? this.x : width / 2 - node.x * scale;
    const y = staysDown ? this.y : (height - below) / 2 - node.y * scale;
    this.#moveTo(x, y, scale);
  }

  /** Shows the whole drawing, until a node is followed again. */
  fit() {
    this.isZoomed = false;
    this.#moveTo(0, 0, this.#fitting());
  }

  /**
   * Zooms around a point of the view.
   * @param {number} factor
   * @param {number} cx
   * @param {number} cy
   */
  zoom(factor, cx, cy) {
    const least = Math.min(this.#fitting(), LEGIBLE);
    const scale = Math.min(LARGEST, Math.max(least, this.scale * factor));
    const growth = scale / this.scale;
    this.isZoomed = true;
    this.#moveTo(cx - (cx - this.x) * growth, cy - (cy - this.y) * growth, scale);
  }

  /**
   * @param {number} dx
   * @param {number} dy
   * @returns {boolean} Whether anything has moved.
   */
  pan(dx, dy) {
    const { x, y } = this;
    this.#moveTo(x + dx, y + dy, this.scale);
    return x !== this.x || y !== this.y;
  }

  #fitting() {
    const across = this.view.width / this.#drawing.width;
    const down = this.view.height / this.#drawing.height;
    return Math.min(LARGEST_FITTED, across, down);
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} scale
   */
  #moveTo(x, y, scale) {
    this.x = heldInView(x, this.view.width - this.#drawing.width * scale);
    this.y = heldInView(y, this.view.height - this.#drawing.height * scale);
    this.scale = scale;
  }
}

/**
 * What is smaller than the view is centred in it, and what is larger covers it.
 * @param {number} offset
 * @param {number} spare How much larger the view is than the drawing.
 */
function heldInView(offset, spare) {
  return Math.round(spare >= 0 ? spare / 2 : Math.max(spare, Math.min(0, offset)));
}
