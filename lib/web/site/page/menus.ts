// The dialogs that change a game's board and its conditions.
import type { Topology } from "../../module/types.js";
import { field, form, h } from "../dom.js";
import { capital, title } from "../words.js";
import type { App } from "./app.js";
import { openDialog } from "./dialog.js";
import { stopThumbnails, thumbnail } from "./thumbnails.js";

const usualSizes: Record<string, string | undefined> = {
  N: "4",
  WxH: "8x8",
  WxHxD: "5x5x5",
  PxQxN: "5x4x3",
};

/** The size of the board in use if this family takes it, so that the start position still fits. */
function sizeFor({ size }: Topology, board: string): string {
  const present = /\s(\d+x\d+)$/.exec(board)?.[1];
  return (size === "WxH" ? present : undefined) ?? usualSizes[size] ?? "";
}

export function openBoards(app: App, choose: (board: string) => void): void {
  const card = (name: string, about: string, size?: HTMLInputElement) => {
    const board = () => `${name} ${size?.value ?? ""}`.trim();
    const use = () => {
      dialog.close();
      choose(board());
    };
    const picture = thumbnail(`game board\nboard ${board()}\npiece stone\nbetza W`);
    return form(
      { class: "card" },
      use,
      h(
        "button",
        { class: "plain" },
        picture,
        h("b", {}, title(name)),
        about !== "" && h("span", {}, capital(about)),
      ),
      size && h("label", {}, "Size", size),
    );
  };
  const { topologies, boards } = app.catalogue;
  const sized = (topology: Topology) =>
    field(`Size of ${topology.name}`, {
      value: sizeFor(topology, app.session.scene.game.board),
      placeholder: topology.size,
      required: true,
    });
  const dialog = openDialog(
    "Choose a board",
    "wide",
    h(
      "p",
      { class: "soft" },
      "Rules such as castling fit only their own shape of cell. For chess on hexagons or in space, start from the game Generic.",
    ),
    h(
      "div",
      { class: "cards" },
      ...topologies.map((topology) => card(topology.name, topology.about, sized(topology))),
      ...boards.map((name) => card(name, "")),
    ),
  );
  dialog.addEventListener("close", stopThumbnails);
}

export function openConditions(
  app: App,
  present: string[],
  choose: (conditions: string[]) => void,
): void {
  let chosen = present;
  const rows = app.catalogue.conditions.map(({ name, about }) => {
    const box = h("input", { type: "checkbox", checked: present.includes(name) });
    box.addEventListener("change", () => {
      chosen = [...chosen.filter((other) => other !== name), ...(box.checked ? [name] : [])];
      choose(chosen);
    });
    return h("label", { class: "check" }, box, h("span", {}, h("b", {}, title(name)), about));
  });
  const dialog = openDialog(
    "Conditions",
    "narrow",
    h(
      "p",
      { class: "soft" },
      "A condition changes the rules of any game, on any board. You may combine them.",
    ),
    ...rows,
    form({ class: "actions end" }, () => dialog.close(), h("button", { class: "primary" }, "Done")),
  );
}
