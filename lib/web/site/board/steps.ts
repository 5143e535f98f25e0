import { h } from "../dom.js";
import { iconButton } from "../icons.js";
import type { Session } from "../session.js";

/** The buttons that step through a game. */
export function stepButtons(session: Session): HTMLElement {
  const back = [
    iconButton("first", "First position", () => session.request({ ply: 0 })),
    iconButton("previous", "Previous move", () => session.step(-1)),
  ];
  const on = [
    iconButton("next", "Next move", () => session.step(1)),
    iconButton("last", "Last position", () => session.step(Infinity)),
  ];
  session.watch(() => {
    const { ply, history } = session.scene;
    for (const button of back) button.disabled = ply === 0;
    for (const button of on) button.disabled = ply === history.length;
  });
  return h("div", { class: "steps" }, ...back, ...on);
}
