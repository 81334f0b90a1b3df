// Fills in the win chances that the server had not yet worked out when it drew the totals.
import { ask } from "../pad/live.js";

const FIRST_WAIT = 700;
const LONGEST_WAIT = 10_000;
const figures = () => [...document.querySelectorAll(".chance b")];
let latest;

async function fill() {
  // An answer counts only if the totals have not been redrawn since it was asked for.
  const mine = (latest = {});
  for (let wait = FIRST_WAIT; figures()[0]?.textContent === "…"; wait = Math.min(wait * 1.3, LONGEST_WAIT)) {
    const reply = await ask(document.querySelector("#chances").dataset.url).catch(() => {});
    const chances = reply?.status === 200 && (await reply.json().catch(() => {}))?.chances;
    if (latest !== mine || reply?.status === 404) return;
    if (chances) return figures().forEach((figure, side) => (figure.textContent = chances[side] ?? "…"));
    await new Promise((resolve) => setTimeout(resolve, wait));
    if (latest !== mine) return;
  }
}

document.addEventListener("redrawn", fill);
fill();
