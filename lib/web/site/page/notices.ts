import { button, h } from "../dom.js";
import { iconButton } from "../icons.js";

const SECONDS_SHOWN = 7;

/** Holds one notice at a time, at the foot of the page. */
export const noticeArea = h("div", { class: "notices", "aria-live": "polite" });

interface Options {
  problem?: boolean;
  /** It stays until it is closed, as a problem does. */
  lasting?: boolean;
  undo?: () => void;
}

/** Gives a function that closes it. */
export function notify(
  text: string,
  { problem = false, lasting = problem, undo }: Options = {},
): () => void {
  const close = (): void => notice.remove();
  const notice = h(
    "div",
    { class: problem ? "notice problem" : "notice" },
    h("p", {}, text),
    undo &&
      button(
        {},
        () => {
          close();
          undo();
        },
        "Undo",
      ),
    iconButton("close", "Close", close),
  );
  noticeArea.replaceChildren(notice);
  if (!lasting) setTimeout(close, 1000 * SECONDS_SHOWN);
  return close;
}
