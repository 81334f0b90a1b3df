// Copies a deal's link. A phone on a home network has no navigator.clipboard, so it is selected.
document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-copy]")) return;
  target.previousElementSibling.select();
  if (document.execCommand("copy")) target.textContent = "Copied";
});
