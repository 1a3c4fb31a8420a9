// Shows the frame that the controls choose. The last control counts fastest.
function showFrame() {
  let index = 0;
  for (const label of figure.querySelectorAll("label")) {
    const labels = JSON.parse(label.dataset.labels);
    const chosen = Number(label.control.value);
    index = index * labels.length + chosen;
    label.querySelector("b")?.replaceChildren(labels[chosen]);
    label.control.ariaValueText = labels[chosen];
  }
  const { source, caption } = frames[index];
  Object.assign(figure.querySelector("img"), { src: source, alt: caption });
  figure.querySelector(".gicaps-caption").textContent = caption;
}
figure.addEventListener("input", showFrame);
showFrame();
