// The scorekeeper's page. A tap goes into the outbox and shows at once; the score follows.
import { element as h, morph } from "../morph.js";
import { ahead } from "./ahead.js";
import { dock } from "./dock.js";
import { Live } from "./live.js";
import { settle, status } from "./notices.js";
import { Outbox } from "./outbox.js";
import { handInPlay } from "./question.js";
import { Sender } from "./sender.js";

const BOUNCE = 250;
const SLOW = 1200; // How long a tap may be under way before it is worth saying so.
const REACTION = 800; // How long a thumb keeps answering a question that another phone just took.

const form = document.querySelector("#entry");
const live = new Live(draw);
const outbox = new Outbox(live.state.game);
const sender = new Sender({ form, outbox, live, settle, changed: draw });
live.isBusy = () => outbox.all().length > 0;

let ask = ""; // A question chosen out of the usual order.
let showing; // The question on the keypad.
let overtaken; // The one before it, if it was another phone that moved on.
let lastTap = { time: -Infinity };
let waitingSince;

function draw({ byOthers } = {}) {
  const { state } = live;
  const waiting = outbox.all();
  const { hand, last, unsent } = ahead(state, waiting);
  if (hand?.id !== showing?.hand) ask = "";
  // Who may go blind depends on scores that the server has not worked out yet, so offer it to all.
  const unscored = live.connection !== "live";
  const blind = state.blind[hand?.id] ?? state.plan.sides.map(() => unscored);
  const view = hand && handInPlay(state.plan, hand.id, hand.entries, hand.number, hand.dealer, ask, blind);

  const question = view && { ...view.question, hand: hand.id };
  if (byOthers && showing && JSON.stringify(showing.keys) !== JSON.stringify(question?.keys)) {
    overtaken = { keys: showing.keys, until: performance.now() + REACTION };
  }
  showing = question;
  morph(document.querySelector("#dock"), dock(view, last));
  document.querySelector("#winner")?.toggleAttribute("hidden", Boolean(hand));

  waitingSince = waiting.length ? (waitingSince ?? performance.now()) : undefined;
  const late = waiting.length && (unscored || performance.now() - waitingSince >= SLOW);
  const notices = status(state.plan, live.connection, late, unsent);
  morph(document.querySelector("#status"), h("div", { id: "status", role: "status", tabindex: notices.length ? 0 : -1 }, notices));
}

function editsOf(button, time) {
  const index = [...form.querySelectorAll(".key")].indexOf(button);
  const meant = time < overtaken?.until && overtaken.keys[index]?.edits;
  return meant || JSON.parse(button.value);
}

// A bounce lands on the same key, or on whatever has just taken the keypad's place.
document.addEventListener("click", (event) => {
  const button = event.target.closest("button, a");
  const soon = event.timeStamp - lastTap.time < BOUNCE;
  if (soon && (button === lastTap.button || button?.closest("#winner"))) event.preventDefault();
}, true);

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const { submitter: button, timeStamp: time } = event;
  ask = button.name === "ask" ? button.value : "";
  if (button.name !== "ask") {
    outbox.add(button.name === "undo" ? { undo: button.value } : { edits: editsOf(button, time) });
    setTimeout(draw, SLOW + 50);
  }
  lastTap = { button, time };
  overtaken = undefined;
  draw();
  sender.send();
});

addEventListener("storage", () => draw());
draw();
sender.send();
