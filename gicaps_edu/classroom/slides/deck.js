Reveal.initialize({
  width: 1280,
  height: 720,
  margin: 0,
  maxScale: 4,
  center: false,
  controls: matchMedia("(hover: none)").matches, // only where there may be no keys
  hash: true,
  // The speaker view's frames are addressed from 0, and they steer the show.
  hashOneBasedIndex: !new URLSearchParams(location.search).has("receiver"),
  navigationMode: "linear", // so that the up and down arrows step too
  scrollActivationWidth: null,
  slideNumber: true,
  transition: "none",
  plugins: [RevealNotes],
});

// A slider that was reached with Tab keeps its arrows, but never a clicker's keys.
addEventListener(
  "keydown",
  (event) => {
    if (["PageUp", "PageDown", " "].includes(event.key)) document.activeElement.blur();
  },
  { capture: true },
);
Reveal.on("slidechanged", () => document.activeElement.blur());
