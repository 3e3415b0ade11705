/** Tells a browser that is too old so, in place of a page that would fail in it. */

const TOO_OLD =
  "This browser cannot run the playground. It needs Chrome or Edge 114, Firefox 125 or " +
  "Safari 17, or a later version, with WebAssembly turned on.";

/** These are the newest features that the page uses. */
export const isSupported: boolean =
  "WebAssembly" in window &&
  "DecompressionStream" in window &&
  "toWellFormed" in String.prototype &&
  "showPopover" in HTMLElement.prototype;

if (!isSupported) {
  const sentence = document.createElement("p");
  sentence.textContent = TOO_OLD;
  sentence.style.margin = "2rem";
  document.body.textContent = "";
  document.body.appendChild(sentence);
}
