// A sheet to draw two classes on. A dot is [a0, a1, class]; a1 runs upwards.
const SVG = "http://www.w3.org/2000/svg";
const STEP = 12; // how far the pointer moves for each new dot
const SPRAY = 40; // the width over which a stroke's dots scatter

function element(name, attributes) {
  const made = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  return made;
}

function render({ model, el }) {
  const side = model.get("side");
  const [majority, minority] = model.get("colours");
  const sheet = element("svg", {
    class: "gicaps-sheet",
    viewBox: `0 0 ${side} ${side}`,
    role: "img",
    "aria-label": "A sheet on which to draw points with the mouse",
    style: "width: 100%; box-sizing: border-box; border: 1px solid #6b6b6b; " +
      "background: white; cursor: crosshair; touch-action: none",
  });
  const mark = ([x, a1, rare], y = side - a1) =>
    rare
      ? element("circle", { cx: x, cy: y, r: 7, fill: minority })
      : element("rect", { x: x - 4, y: y - 4, width: 8, height: 8, fill: majority });
  const redraw = () => sheet.replaceChildren(...model.get("dots").map((d) => mark(d)));

  let stroke = null; // its dots, while the button is down
  let last = null;
  function add(event, spray) {
    const at = new DOMPoint(event.clientX, event.clientY)
      .matrixTransform(sheet.getScreenCTM().inverse());
    if (!stroke || (last && Math.hypot(at.x - last.x, at.y - last.y) < STEP)) return;
    last = at;
    const place = [at.x, side - at.y].map((v) => v + spray * (Math.random() - 0.5));
    if (place.some((v) => v < 0 || v > side)) return;
    stroke.push([...place, model.get("brush")]);
    sheet.append(mark(stroke.at(-1)));
  }
  sheet.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    sheet.setPointerCapture(event.pointerId);
    [stroke, last] = [[], null];
    add(event, 0); // a click is exact
  });
  sheet.addEventListener("pointermove", (event) => add(event, SPRAY));
  sheet.addEventListener("lostpointercapture", () => {
    model.set("dots", [...model.get("dots"), ...stroke]); // a new list, or none is sent
    model.save_changes();
    stroke = null;
  });
  model.on("change:dots", redraw);
  redraw();
  el.append(sheet);
}

export default { render };
