// Shows the server's frames one after another, at the pace that the player chose.
import { element, morph, parse } from "../morph.js";
import { cardsOnTable, flyIn, sweep } from "./motion.js";

const log = document.getElementById("said");
const LOG_LINES = 30;
let hurried = false;
let wake = () => {};

export const table = () => document.getElementById("table");
export const pause = () => Number(document.querySelector("[name=pace]:checked").dataset.pause);
const flight = () => (hurried ? 0 : Math.min(pause() * 0.6, 280));

export function say(words) {
  if (!words) return;
  log.append(element("p", {}, words));
  if (log.children.length > LOG_LINES) log.firstElementChild.remove();
}

// Ends this wait only.
export function goOn() {
  wake();
}

// Ends every wait until the last frame.
export function hurry() {
  hurried = true;
  wake();
}

// With no time given, until `goOn`.
export function wait(milliseconds) {
  return new Promise((resolve) => {
    wake = resolve;
    if (milliseconds !== undefined) setTimeout(resolve, milliseconds);
  });
}

// `tapped` is where the player's card was, and `shown` is called once each frame is up.
export async function showFrames(frames, tapped, shown) {
  hurried = false;
  for (const frame of frames) {
    const fresh = parse(frame.html).getElementById("table");
    const last = frame === frames.at(-1);
    const held = "held" in fresh.dataset;
    say(frame.said);
    if (!last && (hurried || (!pause() && !held))) continue;

    if (!("won" in fresh.dataset)) await sweep(flight());
    const before = cardsOnTable();
    const wasResult = table().matches(".result");
    morph(table(), fresh);
    if (wasResult !== table().matches(".result")) scrollTo(0, 0);
    for (const card of cardsOnTable().filter((card) => !before.includes(card))) {
      flyIn(card, flight(), card.closest("[data-seat='0']") ? tapped : undefined);
    }
    tapped = undefined;
    shown();
    if (!last && !hurried) await wait(held ? undefined : pause() * ("won" in table().dataset ? 2.2 : 1));
  }
}
