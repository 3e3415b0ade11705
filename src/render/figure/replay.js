"use strict";
{
  const PACE = 1200;
  const byId = (id) => document.getElementById(id);
  const { nodes, frames } = JSON.parse(byId("record").textContent);
  const [figure, slider, lines] = [byId("figure"), byId("slider"), [...byId("listing").children]];
  const groups = figure.querySelectorAll(".node");
  const last = frames.length - 1;
  let now = 0;
  let timer = null;

  const write = (element, text) => {
    if (element && element.textContent !== text) element.textContent = text;
  };

  function draw() {
    const states = [];
    for (const frame of frames.slice(0, now + 1)) {
      for (const change of frame.changes) states[change.node] = change;
    }
    const at = frames[now].at;
    const open = new Set();
    for (let id = at; id !== null; id = nodes[id].parent) open.add(id);
    const skipped = [];
    // Every node comes after its parent.
    nodes.forEach(({ parent, best }, id) => {
      const [group, state] = [groups[id], states[id]];
      const struck = !state && Boolean(states[parent]?.cut);
      skipped[id] = struck || Boolean(skipped[parent] && !state);
      const classes = {
        entered: Boolean(state),
        open: open.has(id),
        current: id === at,
        skipped: skipped[id],
        struck,
        best: best && now === last,
      };
      for (const [name, holds] of Object.entries(classes)) group.classList.toggle(name, holds);
      write(group.querySelector(".value"), state?.value ?? "");
      group.querySelectorAll(".bound").forEach((line, n) => write(line, state?.bounds[n] ?? ""));
    });
    reveal(groups[at ?? 0].querySelector(".outline"));
  }

  // Scrolls the figure alone, so that the buttons stay under the reader's finger.
  function reveal(shape) {
    const [node, view] = [shape.getBoundingClientRect(), figure.getBoundingClientRect()];
    if (node.left < view.left + 60 || node.right > view.right - 60) {
      figure.scrollLeft += (node.left + node.right - view.left - view.right) / 2;
    }
    if (node.top < view.top || node.bottom > view.bottom - 20) {
      figure.scrollTop += (node.top + node.bottom - view.top - view.bottom) / 2;
    }
  }

  function show(step) {
    now = Math.max(0, Math.min(last, step));
    const { place, sentence, line } = frames[now];
    slider.value = now;
    write(byId("count"), `${now} of ${last}`);
    write(byId("place"), place);
    write(byId("sentence"), sentence);
    lines.forEach((element, n) => element.classList.toggle("lit", n === line));
    draw();
  }

  function pause() {
    clearInterval(timer);
    timer = null;
    write(byId("play"), "Play");
  }

  function advance() {
    show(now + 1);
    if (now === last) pause();
  }

  function play() {
    if (timer !== null) return pause();
    if (now === last) now = 0;
    timer = setInterval(advance, PACE);
    write(byId("play"), "Pause");
    advance();
  }

  function go(step) {
    pause();
    show(step);
  }

  const actions = {
    start: () => go(0),
    back: () => go(now - 1),
    play,
    step: () => go(now + 1),
    end: () => go(last),
  };
  const keys = { Home: "start", ArrowLeft: "back", " ": "play", ArrowRight: "step", End: "end" };

  for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
  // After a click with the mouse, Space plays, and does not press that button again.
  document.addEventListener("click", (event) => event.detail > 0 && event.target.blur?.());
  slider.addEventListener("input", () => go(slider.valueAsNumber));
  byId("whole").addEventListener("change", (event) => {
    figure.classList.toggle("whole", event.target.checked);
    draw();
  });
  document.addEventListener("keydown", (event) => {
    const isPress = event.key === " " && event.target.matches?.("button, #whole");
    if (!keys[event.key] || isPress || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    actions[keys[event.key]]();
  });

  figure.classList.add("live");
  show(0);
}
