// Printing "Our house rules".
const shared = new URL(document.querySelector("link[rel=canonical]").href);
const printer = document.querySelector("[data-print]");
printer.hidden = false;
printer.addEventListener("click", () => print());

// A printout carries the page's address in its margin, and a saved PDF keeps its links.
// Opened from a game, both would hold the game's key.
const own = location.href;
const links = [...document.links].map((link) => [link, link.href]);
addEventListener("beforeprint", () => {
  history.replaceState(null, "", shared.pathname + shared.search);
  for (const [link] of links) link.removeAttribute("href");
});
addEventListener("afterprint", () => {
  history.replaceState(null, "", own);
  for (const [link, href] of links) link.href = href;
});
