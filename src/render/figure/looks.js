/** How each node of a drawing looks at one step of a search. */

/** The classes that `player.css` knows for a node. */
export const NODE_CLASSES = /** @type {const} */ (["entered", "open", "current", "origin", "skipped", "struck", "best"]);
/** The texts at a node, in the order of their elements. */
export const NODE_TEXTS = /** @type {const} */ (["value", "alpha", "beta"]);

/** @typedef {Record<typeof NODE_CLASSES[number], boolean> & Record<typeof NODE_TEXTS[number], string>} Look */

/**
 * @param {Replay.Search} search
 * @param {number} step
 * @returns {Look[]}
 */
export function looksAt({ nodes, frames }, step) {
  const at = frames[step]?.at ?? null;
  const origin = frames[step]?.origin;
  const isOver = step === frames.length - 1;
  const changes = latestChanges(frames.slice(0, step + 1));
  const open = new Set();
  for (let id = at; id !== null; id = nodes[id]?.parent ?? null) open.add(id);
  /** @type {Look[]} */
  const looks = [];
  nodes.forEach(({ parent, best }, id) => {
    const change = changes.get(id);
    const isLeftOut = !change && parent !== null;
    const struck = isLeftOut && changes.get(parent)?.cut === true;
    looks.push({
      entered: change !== undefined,
      open: open.has(id),
      current: id === at,
      origin: id === origin,
      skipped: struck || (isLeftOut && looks[parent]?.skipped === true),
      struck,
      best: best && isOver,
      value: change?.value ?? "",
      alpha: change?.bounds[0] ?? "",
      beta: change?.bounds[1] ?? "",
    });
  });
  return looks;
}

/**
 * The last change of each node that the search has entered.
 * @param {Replay.Frame[]} frames
 */
function latestChanges(frames) {
  /** @type {Map<number, Replay.Change>} */
  const changes = new Map();
  for (const frame of frames) {
    if (frame.startsOver) changes.clear();
    for (const change of frame.changes) changes.set(change.node, change);
  }
  return changes;
}

/**
 * @param {Look} one
 * @param {Look} other
 */
export function isSameLook(one, other) {
  return (
    one.entered === other.entered &&
    one.open === other.open &&
    one.current === other.current &&
    one.origin === other.origin &&
    one.skipped === other.skipped &&
    one.struck === other.struck &&
    one.best === other.best &&
    one.value === other.value &&
    one.alpha === other.alpha &&
    one.beta === other.beta
  );
}

/**
 * What a screen reader tells of a look.
 * @param {Look} look
 */
export function lookInWords({ value, alpha, beta, skipped, best }) {
  return [value && `value ${value}`, alpha, beta, skipped && "pruned", best && "best line"].filter(Boolean).join(", ");
}
