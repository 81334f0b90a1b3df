// A page that only watches.
import { element as h } from "../morph.js";
import { CONNECTION, Live } from "./live.js";

const live = new Live(() => {
  const trouble = CONNECTION[live.connection];
  document.querySelector("#status").replaceChildren(trouble ? h("p", {}, trouble) : "");
});
