import { button, h } from "../dom.js";
import { iconButton } from "../icons.js";
import type { Scene } from "../protocol.js";
import { title } from "../words.js";
import { figure } from "./figure.js";
import type { Option, Step } from "./picker.js";

/** The box over the board in which a promotion or the like is chosen. `san` is in the options' order. */
export function chooser(
  scene: Scene,
  options: Option[],
  san: string[],
  take: (step: Step) => void,
): HTMLElement {
  const { kinds, cells } = scene.game;
  const buttons = options
    .map((option, index) => ({ ...option, san: san[index] }))
    .sort((a, b) => (a.piece?.kind ?? 0) - (b.piece?.kind ?? 0))
    .map(({ piece, victim, step, san }) => {
      const kind = piece && title(kinds[piece.kind]?.name ?? "");
      const taking = victim === undefined ? undefined : `takes ${cells[victim] ?? ""}`;
      const detail = san === "" ? (taking ?? (kind ? undefined : "go on")) : san;
      return button(
        { class: "option" },
        () => take(step),
        piece && figure(scene, piece),
        kind && h("b", {}, kind),
        detail && h("span", {}, detail),
      );
    });
  const cancel = () => take({ type: "clear" });
  const box = h(
    "div",
    { class: "chooser", role: "dialog", "aria-label": "Which move?" },
    h("header", {}, "Which move?", iconButton("close", "Cancel", cancel)),
    h("div", {}, ...buttons),
  );
  box.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") cancel();
  });
  return box;
}
