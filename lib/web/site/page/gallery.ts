// The dialog in which a game is chosen: one of the user's own, or a built-in one.
import { button, field, h } from "../dom.js";
import { icon, iconButton } from "../icons.js";
import { nameIn } from "../variant.js";
import { count, title } from "../words.js";
import { type App, report } from "./app.js";
import { openDialog } from "./dialog.js";
import { openImport } from "./imports.js";
import { notify } from "./notices.js";
import * as store from "./store.js";
import { stopThumbnails, thumbnail } from "./thumbnails.js";
import { welcome } from "./welcome.js";
import { type Work, workOf } from "./work.js";

/** These come first, to show the range. The rest follow by name. */
const featured = [
  "chess",
  "moebius",
  "glinski",
  "shogi",
  "hyperbolic",
  "xiangqi",
  "four-player",
  "draughts",
  "cube",
  "morris",
  "circular",
  "go",
];

function card(
  name: string,
  about: string,
  definition: string,
  open: () => Promise<void>,
): HTMLElement {
  const choose = (): void => {
    element.closest("dialog")?.close();
    open().catch(report);
  };
  const element = h(
    "div",
    { class: "card" },
    button(
      { class: "plain", title: about },
      choose,
      thumbnail(definition),
      h("b", {}, title(name)),
      h("span", {}, about),
    ),
  );
  return element;
}

function ownCard(app: App, work: Work): HTMLElement {
  const name = nameIn(work.draft) ?? "untitled";
  const { line } = work.sitting;
  const date = new Date(work.saved).toLocaleString(undefined, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const isOpen = work.id === app.work.id;
  const element = card(
    name,
    `${isOpen ? "Open now" : date} · ${count(line.moves.length, "move")}`,
    line.definition,
    () => app.open(work),
  );
  const discard = () => {
    store.remove(work);
    element.closest("dialog")?.close();
    notify(`${title(name)} was deleted.`, { undo: () => void store.save(work) });
  };
  if (!isOpen) element.append(iconButton("bin", `Delete ${name}`, discard));
  return element;
}

export function openGallery(app: App): void {
  const rank = (name: string) =>
    featured.includes(name) ? featured.indexOf(name) : featured.length;
  const builtIn = [
    card(
      "twisted-chess",
      "Chess on a Möbius strip, in a few lines to change.",
      welcome.line.definition,
      () => app.open(workOf(welcome, false)),
    ),
    ...[...app.catalogue.games]
      .sort((a, b) => rank(a.name) - rank(b.name))
      .map(({ name, about, definition }) =>
        card(name, about, definition, () =>
          app.openLine({ definition, start: "", moves: [] }, false),
        ),
      ),
  ];
  const own = store
    .allWorks()
    .filter(({ touched }) => touched)
    .map((work) => ownCard(app, work));
  const section = (heading: string, cards: HTMLElement[]) =>
    h("section", {}, h("h3", {}, heading), h("div", { class: "cards" }, ...cards));
  const none = h("p", { class: "soft", hidden: true }, "No game matches that.");
  const plain = (text: string) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const search = field("Search the games", {
    type: "search",
    placeholder: "Search: hexagon, shogi, stones…",
    autofocus: matchMedia("(pointer: fine)").matches,
  });
  search.addEventListener("input", () => {
    for (const card of [...own, ...builtIn])
      card.hidden = !plain(card.textContent).includes(plain(search.value.trim()));
    none.hidden = [...own, ...builtIn].some((card) => !card.hidden);
  });
  const importing = () => {
    dialog.close();
    openImport(app);
  };
  const dialog = openDialog(
    "Games",
    "wide",
    h("div", { class: "actions" }, search, button({}, importing, icon("folder"), "Import…")),
    section("Your games", own),
    section("Built in", builtIn),
    none,
  );
  dialog.addEventListener("close", stopThumbnails);
}
