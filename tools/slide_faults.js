async () => {
  const screen = document.querySelector("section.present .screen");
  const faults = new Set();
  const scale = Reveal.getScale();
  const shows = (element) =>
    element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  const onScreen = ({ left, top, right, bottom }) =>
    left >= -1 && top >= -1 && right <= innerWidth + 1 && bottom <= innerHeight + 1;
  let seen = 0;

  const texts = document.createTreeWalker(screen, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const [text, holder] = [texts.currentNode, texts.currentNode.parentElement];
    if (!text.data.trim() || holder.closest("script, style, title")) continue;
    const words = JSON.stringify(text.data.trim().slice(0, 30));
    if (!shows(holder)) {
      if (!holder.closest(".live")) faults.add(`${words} is invisible`);
      continue;
    }
    if (holder.offsetWidth <= 1 && holder.closest(".live")) continue; // for screen readers
    const range = document.createRange();
    range.selectNode(text);
    if (!onScreen(range.getBoundingClientRect())) faults.add(`${words} is cut off`);
    const size = parseFloat(getComputedStyle(holder).fontSize);
    // A drawing's labels belong to the figure, and an exponent to its formula.
    const isLabel = holder.closest("svg, msub, msup, msubsup");
    if (size < 28 && !isLabel) faults.add(`${words} is ${size} px`);
    seen += 1;
  }

  for (const picture of [...screen.querySelectorAll("img")].filter(shows)) {
    await picture.decode().catch(() => faults.add("a picture is broken"));
    const box = picture.getBoundingClientRect();
    const zoom = Math.min(box.width / picture.naturalWidth, box.height / picture.naturalHeight);
    const [width, height] = [picture.naturalWidth * zoom, picture.naturalHeight * zoom];
    if (!onScreen(box)) faults.add("a picture is cut off");
    if (width < 1000 * scale && height < 400 * scale) faults.add("a picture is small");
    if (zoom > 1.2 * scale && !picture.closest(".live")) faults.add("a picture is blurred");
    seen += 1;
  }

  const heading = screen.querySelector("h2") ? 1 : 0;
  if (seen <= heading) faults.add("there is nothing to see");
  return [...faults];
};
