// On a narrow screen the contents are a panel over the text, which a choice must shut.
addEventListener("click", (event) => {
  if (event.target.closest(".toc-tree a")) document.getElementById("__toc").checked = false;
});

// After a search, Sphinx wraps each match in an element, unless the parent has this class.
// That would break a style sheet, a formula's source or a live figure.
addEventListener("DOMContentLoaded", () => {
  const fragile = "style, script, svg *, .math, .math *, .gicaps-live *";
  for (const element of document.querySelectorAll(fragile)) element.classList.add("nohighlight");
});
