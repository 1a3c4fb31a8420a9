// In a deck the keys turn the slides, so only a control reached with Tab keeps them.
if (figure.closest(".reveal")) {
  let pointed = false;
  const letGo = () => {
    if (pointed && figure.contains(document.activeElement)) document.activeElement.blur();
  };
  figure.addEventListener("pointerdown", () => (pointed = true), true);
  document.addEventListener(
    "keydown",
    (event) => (event.key === "Tab" ? (pointed = false) : letGo()),
    true,
  );
}
