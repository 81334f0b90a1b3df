// Printing and copying "Our house rules".
const shared = document.querySelector("link[rel=canonical]").href;
const [printer, copier] = ["[data-print]", "[data-copy]"].map((s) => document.querySelector(s));
printer.hidden = copier.hidden = false;

printer.addEventListener("click", () => print());
copier.addEventListener("click", () => {
  // A phone on a home network has no navigator.clipboard.
  copier.previousElementSibling.select();
  if (document.execCommand("copy")) copier.textContent = "Copied";
});

// A printout carries the page's address in its margin, and a saved PDF keeps its links.
// Opened from a game, both would hold the game's key.
const own = location.href;
const links = [...document.links].map((link) => [link, link.href]);
addEventListener("beforeprint", () => {
  history.replaceState(null, "", new URL(shared).pathname + new URL(shared).search);
  for (const [link] of links) link.removeAttribute("href");
});
addEventListener("afterprint", () => {
  history.replaceState(null, "", own);
  for (const [link, href] of links) link.href = href;
});
