// Runs a test's script on the page, and hands its result to the frame around it.
(async () => {
  const one = (selector) => document.querySelector(selector);
  const text = (selector) => one(selector).textContent.trim();
  const shown = (selector) =>
    [...document.querySelectorAll(selector)].filter(
      (mark) => getComputedStyle(mark).visibility === "visible" && (mark.textContent || !mark.matches("text")),
    );
  const step = () => parseInt(text(".count"), 10);
  const click = (id) => one(`.${id}`).click();
  const press = (key) => document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  const slide = (value) => Object.assign(one(".slider"), { value }).dispatchEvent(new Event("input"));
  const wait = (time) => new Promise((done) => setTimeout(done, time));
  const within = (inner, outer) => {
    const [a, b] = [inner.getBoundingClientRect(), outer.getBoundingClientRect()];
    return a.left >= b.left && a.right <= b.right && a.top >= b.top && a.bottom <= b.bottom;
  };
  // A text's box is taller than its letters, so lines that are stacked may share a little.
  const overlaps = () => {
    const marks = shown(".outline, svg text:not(.inside)");
    const boxes = marks.map((mark) => mark.getBBox());
    const shared = (a, b, at, size) => Math.min(a[at] + a[size], b[at] + b[size]) - Math.max(a[at], b[at]);
    const meet = (a, b) => shared(a, b, "x", "width") > 0 && shared(a, b, "y", "height") > 4;
    return marks.filter((_, n) => boxes.slice(0, n).some((box) => meet(box, boxes[n]))).map((mark) => mark.outerHTML);
  };
  // The drawing is placed once its frame has been measured.
  await wait(100);
  SCRIPT
})()
  .catch(String)
  .then((result) => parent.postMessage(JSON.stringify(result), "*"));
