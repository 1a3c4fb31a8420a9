// In a deck the keys turn the slides. A control keeps the arrows only if it was
// reached with Tab, and never Space or a clicker's keys.
if (figure.closest(".reveal")) {
  let tabbed = false;
  const giveKeyToDeck = ({ key }) => {
    tabbed ||= key === "Tab";
    const isDecks = !tabbed || [" ", "PageUp", "PageDown"].includes(key);
    if (isDecks && figure.contains(document.activeElement)) document.activeElement.blur();
  };
  figure.addEventListener("pointerdown", () => (tabbed = false), true);
  document.addEventListener("keydown", giveKeyToDeck, true);
}
