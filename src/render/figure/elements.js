/** Making elements, and changing their text. */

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

/**
 * Sets the text only if it differs, so that a screen reader does not say it again.
 * @param {Element | null | undefined} element
 * @param {string} text
 */
export function write(element, text) {
  if (!element || element.textContent === text) return;
  // To change a text node costs the browser less than to replace it.
  const only = element.childNodes.length === 1 ? element.firstChild : null;
  if (text && only instanceof Text) only.data = text;
  else element.textContent = text;
}
