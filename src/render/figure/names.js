/** Finding the nodes that a text names. */

/**
 * The nodes that `text` names by their paths or their labels. A label that several nodes share
 * names none of them.
 * @param {string} text
 * @param {Replay.Node[]} nodes
 * @returns {number[]}
 */
export function nodesNamedIn(text, nodes) {
  /** @type {Map<string, number>} */
  const bearers = new Map();
  for (const { name } of nodes) bearers.set(name, (bearers.get(name) ?? 0) + 1);
  const named = [...nodes.entries()].filter(([, { name, path, parent }]) => {
    if (parent === null ? /\bthe root\b/i.test(text) : text.includes(path)) return true;
    // Nearly every text has the word "a".
    return bearers.get(name) === 1 && name !== "a" && hasWord(text, name);
  });
  return named.map(([id]) => id);
}

/**
 * Whether `word` stands in `text`, and not as part of a longer word.
 * @param {string} text
 * @param {string} word
 */
function hasWord(text, word) {
  if (word.trim() === "" || !text.includes(word)) return false;
  const literal = word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return new RegExp(`(^|[^\\p{L}\\p{N}])${literal}($|[^\\p{L}\\p{N}])`, "u").test(text);
}
