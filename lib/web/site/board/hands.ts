import type { Piece } from "../../module/types.js";
import { button, h } from "../dom.js";
import type { Scene } from "../protocol.js";
import { capital, pieceName, sideName } from "../words.js";
import { figure } from "./figure.js";

/** One side's pieces in hand and its counters, if it has any. */
export function hand(
  scene: Scene,
  side: number,
  chosen: number | undefined,
  pick: (piece: Piece) => void,
): HTMLElement | undefined {
  const pieces = scene.hands
    .filter((piece) => piece.side === side)
    .map((piece) =>
      button(
        {
          class: "tile",
          "data-key": `${side} ${piece.kind}`,
          "aria-label": `${pieceName(scene.game, piece)} in hand, ${piece.count}`,
          "aria-pressed": String(side === scene.side && piece.kind === chosen),
        },
        () => pick(piece),
        figure(scene, piece),
        piece.count > 1 && h("span", { class: "badge" }, String(piece.count)),
      ),
    );
  const counters = scene.counters.map(({ name, values }) =>
    h("span", { class: "counter" }, `${name} `, h("b", {}, String(values[side]))),
  );
  if (pieces.length + counters.length === 0) return undefined;
  return h(
    "div",
    { class: "hand" },
    h("span", { class: "owner" }, capital(sideName(scene.game, side))),
    ...pieces,
    ...counters,
  );
}
