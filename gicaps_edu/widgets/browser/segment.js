// Draws what geometry.js works out, and reports where the points are.
// The only arithmetic here turns the data's units into pixels and back.

const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};
const EDGE = 12; // pixels: a point stops this far inside the plane, within reach

const PAGE = `
  <svg class="plane" role="application" aria-label="A segment and its no man's land">
    <polygon class="lens"/><g class="ticks" aria-hidden="true"/>
    <polyline class="ab"/><polyline class="land"/>
    <g class="lines"/><g class="feet"/><g class="new"/><g class="handles"/>
  </svg>
  <div class="side">
    <ul class="legend"></ul>
    <label>Margin <span class="margin" aria-hidden="true"></span>
      <input type="range" min="0" max="0.95" step="0.05">
    </label>
    <p>Drag a point<span class="keys">, or reach it with Tab and use the arrow keys
      (faster with Shift)</span>.</p>
  </div>
  <div class="gicaps-caption" role="status"></div>`;

function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, value);
  }
  return element;
}

function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  element.append(...children);
  return set(element, attributes);
}

const tidy = (number) => Number(number.toPrecision(12)); // 0.1 + 0.2 reads 0.3

/** Conversions between the data's units and the plane's pixels. */
function scales({ size: [width], low, high, step }) {
  const unit = (high[0] - low[0]) / width;
  const snap = (value) => tidy(Math.round(value / (step / 10)) * (step / 10));
  const clamp = (value, axis) => {
    const [least, most] = [low[axis] + EDGE * unit, high[axis] - EDGE * unit];
    return value < least ? snap(least) : value > most ? snap(most) : tidy(value);
  };
  return {
    toPixels: ([x, y]) => [(x - low[0]) / unit, (high[1] - y) / unit],
    toData: ([x, y]) => [low[0] + x * unit, high[1] - y * unit].map(snap),
    keepInView: (point) => point.map(clamp),
  };
}

function tickLabels({ size: [width, height], ticks, low }, toPixels) {
  const label = (x, y, anchor, text) =>
    shape("text", { x, y, "text-anchor": anchor }, String(text));
  const across = ticks[0].map((x) => [toPixels([x, low[1]])[0], tidy(x)]);
  const up = ticks[1].map((y) => [toPixels([low[0], y])[1], tidy(y)]);
  return [
    ...across
      .filter(([x]) => x > 40 && x < width - 50)
      .map(([x, text]) => label(x, height - 10, "middle", text)),
    ...up
      .filter(([y]) => y > 30 && y < height - 25)
      .map(([y, text]) => label(5, y, "start", text)),
    label(width - 5, height - 10, "end", "a0"),
    label(5, 12, "start", "a1"),
  ];
}

function legendEntries(looks, marker) {
  const patch = (fill) => shape("rect", { x: -11, y: -7, width: 22, height: 14, fill });
  const roles = ["end", "majority", "intruder", "foot", "new"];
  return [
    ...roles.map((role) => [marker(role), looks.markers[role].label]),
    [patch(looks.lens), "Lens"],
    [patch(looks.land), "No man's land"],
  ].map(([symbol, label]) => {
    const entry = document.createElement("li");
    const box = { viewBox: "-14 -14 28 28", "aria-hidden": true };
    entry.append(shape("svg", box, symbol), label);
    return entry;
  });
}

/** Does the key work the focused control? All others are the notebook's or the deck's. */
const isForControl = (event) =>
  /^(Arrow|Home$|End$)/.test(event.key) &&
  !(event.altKey || event.ctrlKey || event.metaKey) &&
  event.target.matches(":focus");

function render({ model, el }) {
  el.classList.add("gicaps-segment");
  el.innerHTML = PAGE;
  const part = (selector) => el.querySelector(selector);
  const { view, looks, rules } = model.get("fixed");
  const { toPixels, toData, keepInView } = scales(view);
  const [plane, slider] = [part(".plane"), part("input")];

  const path = (points) => points.map(toPixels).join(" ");
  const at = (point) => ({ transform: `translate(${toPixels(point)})` });
  const look = (role) => {
    const { points, fill, stroke } = looks.markers[role];
    return { points, fill, stroke };
  };
  const marker = (role, place = {}) => shape("polygon", { ...look(role), ...place });

  // The widget library keeps one change in flight and merges those that follow it,
  // so a fast drag leaves no backlog.
  function report(name, value) {
    model.set(name, value);
    model.save_changes();
  }

  function newHandle(_point, index) {
    const isEnd = index < 2;
    const handle = shape(
      "g",
      { class: "handle", tabindex: 0, role: "button" },
      shape("circle", { r: 18 }),
      marker(isEnd ? "end" : "majority"),
      shape("text", { x: index ? 26 : -26 }, isEnd ? "ab"[index] : ""),
    );
    const moveTo = (point) =>
      report("points", model.get("points").with(index, keepInView(point)));

    handle.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      event.preventDefault();
      handle.setPointerCapture(event.pointerId);
      handle.focus({ preventScroll: true });
    });
    handle.addEventListener("pointermove", (event) => {
      if (!handle.hasPointerCapture(event.pointerId)) return;
      const pointer = new DOMPoint(event.clientX, event.clientY);
      const { x, y } = pointer.matrixTransform(plane.getScreenCTM().inverse());
      moveTo(toData([x, y]));
    });
    // Browsers ignore touch-action on the parts of an SVG.
    handle.addEventListener("touchstart", (event) => event.preventDefault());
    handle.addEventListener("keydown", (event) => {
      if (!isForControl(event) || !(event.key in ARROWS)) return;
      event.preventDefault();
      const arrow = ARROWS[event.key];
      const step = view.step * (event.shiftKey ? 5 : 1);
      moveTo(model.get("points")[index].map((value, axis) => value + step * arrow[axis]));
    });
    return handle;
  }

  // Handles are kept between drawings, since one may hold the focus or the pointer.
  function drawPoints(points, { intrudes = [] }) {
    const handles = part(".handles");
    if (handles.children.length !== points.length) {
      handles.replaceChildren(...points.map(newHandle));
    }
    points.forEach((point, index) => {
      const role = index < 2 ? "end" : intrudes[index - 2] ? "intruder" : "majority";
      const name = index < 2 ? `End ${"ab"[index]}` : `Majority point ${index - 1}`;
      const note = role === "intruder" ? ", an intruder" : "";
      const label = `${name} at ${point.join(", ")}${note}`;
      const handle = set(handles.children[index], { ...at(point), "aria-label": label });
      set(handle.querySelector("polygon"), look(role));
    });
    set(part(".ab"), { points: path(points.slice(0, 2)) });
  }

  function draw() {
    const [points, margin] = [model.get("points"), model.get("margin")];
    const drawing = gicapsSegment(points, margin, rules);
    const { lens = [], land = [], lines = [], feet = [], new: made = [] } = drawing;
    set(part(".lens"), { points: path(lens), fill: looks.lens });
    set(part(".land"), { points: path(land), stroke: looks.land });
    part(".lines").replaceChildren(
      ...lines.map((ends) => shape("polyline", { points: path(ends) })),
    );
    part(".feet").replaceChildren(...feet.map((foot) => marker("foot", at(foot))));
    part(".new").replaceChildren(...made.map((point) => marker("new", at(point))));
    const caption = part(".gicaps-caption");
    // A screen reader would announce even an unchanged caption.
    if (caption.textContent !== drawing.caption) caption.textContent = drawing.caption;
    drawPoints(points, drawing);
    slider.value = margin;
    part(".margin").textContent = margin.toFixed(2);
  }

  set(plane, { viewBox: `0 0 ${view.size.join(" ")}`, color: looks.ink });
  part(".ticks").append(...tickLabels(view, toPixels));
  part(".legend").append(...legendEntries(looks, marker));
  slider.addEventListener("input", () => report("margin", slider.valueAsNumber));
  // JupyterLab would move the focus to the cell, or start to drag the cell.
  for (const controls of [part(".handles"), slider]) {
    controls.addEventListener("mousedown", (event) => event.stopPropagation());
  }
  el.addEventListener("keydown", (event) => isForControl(event) && event.stopPropagation());
  model.on("change:points", draw);
  model.on("change:margin", draw);
  draw();
}
