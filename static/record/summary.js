const print = document.querySelector("#print");
print.hidden = false;
print.addEventListener("click", () => window.print());

// The server knows only UTC, where an American evening is already tomorrow.
for (const time of document.querySelectorAll("time")) {
  time.textContent = new Date(time.dateTime).toLocaleDateString("en-GB", { dateStyle: "long" });
}
