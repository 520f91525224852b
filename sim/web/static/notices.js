// What the foot of the page says: the latest notice, and whatever is wrong until it mends.

import { button } from "./controls.js";
import { h } from "./dom.js";
import { exportAll } from "./files.js";
import { history } from "./history.js";
import { shared, unkept } from "./storage.js";
import { show, state } from "./store.js";
import { thing } from "./things.js";

const ui = { dismissed: null };

function unkeptWords() {
  if (shared.isBlocked()) return "This browser blocks the page's storage, so nothing will outlast this tab. Export your shelf before you leave.";
  const named = [...unkept.keys()].map((key) => key.split(" ")).filter(([, id]) => thing(id)).map(([what, id, field]) =>
    `${what === "thing" ? "the latest" : field === "pin" ? "the pin of" : "an answer about"} ${thing(id).title}`);
  if (named.length) return `This browser's storage is full, so it cannot keep ${[...new Set(named)].join(", ")}. Export your shelf, or delete something.`;
  return !history.isKept && "This browser's storage is nearly full. Undo works, but its older steps will not outlast a reload.";
}

const closer = (close) => button("×", close, { class: "quiet", "aria-label": "Dismiss" });

export function notices() {
  const { notice, offer, isOffline } = state;
  const words = unkeptWords();
  return [
    isOffline && h(".notice.lasting", { key: "offline", id: "offline", role: "status" },
      h("p", {}, "Holotable is not answering. If it has stopped, start it again with ", h("code", {}, "holotable serve"), ". The page will carry on by itself.")),
    words && words !== ui.dismissed && h(".notice.lasting", { key: "unkept", id: "unkept", role: "status" },
      h("p", {}, words), button("Export", exportAll), closer(() => show({ dismissed: words }, ui))),
    notice && h(".notice", { key: "notice", role: "alert" },
      h("p", {}, notice),
      offer?.notice === notice && button(offer.label, () => (show({ notice: null }), offer.act())),
      closer(() => show({ notice: null }))),
  ];
}
