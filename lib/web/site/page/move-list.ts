import { button, h, refill } from "../dom.js";
import type { Played } from "../protocol.js";
import type { Session } from "../session.js";

/** The plies of each round, by side. A round ends when the turn goes back to an earlier side. */
function rounds(history: Played[], sideCount: number): number[][][] {
  const all: number[][][] = [];
  history.forEach(({ side }, index) => {
    if (side < (history[index - 1]?.side ?? Infinity))
      all.push(Array.from({ length: sideCount }, () => []));
    all.at(-1)?.[side]?.push(index);
  });
  return all;
}

export function moveList(session: Session): HTMLElement {
  const list = h("ol", { class: "moves", "aria-label": "Moves" });
  session.watch(() => {
    const { history, ply, game } = session.scene;
    const entry = (index: number) =>
      button(
        { class: "plain", "data-key": index, "aria-current": index + 1 === ply && "step" },
        () => session.request({ ply: index + 1 }),
        history[index]?.san,
      );
    const rows = rounds(history, game.sides.length).map((round, number) =>
      h(
        "li",
        {},
        h("span", { class: "soft" }, `${number + 1}.`),
        ...round.map((plies) => h("span", {}, ...plies.map(entry))),
      ),
    );
    refill(
      list,
      ...rows,
      rows.length === 0 && h("li", { class: "empty" }, "No moves yet. Click or drag a piece."),
    );
    // Only the list scrolls, and never the page.
    const current = list.querySelector<HTMLElement>("[aria-current]");
    list.scrollTop = current ? current.offsetTop - list.clientHeight / 2 : 0;
  });
  return list;
}
