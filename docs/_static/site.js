// On a narrow screen the contents are a panel over the text, which a choice must shut.
addEventListener("click", (event) => {
  if (event.target.closest(".toc-tree a")) document.getElementById("__toc").checked = false;
});
