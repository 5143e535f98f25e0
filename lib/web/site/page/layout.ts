// The page's frame: its header, the board, and the tabs beside it.
import { button, h, replace } from "../dom.js";
import { icon, iconButton } from "../icons.js";
import { title } from "../words.js";
import { type App, report, tabs } from "./app.js";
import { DefinePanel } from "./define.js";
import { openGallery } from "./gallery.js";
import { noticeArea } from "./notices.js";
import { playPanel } from "./play.js";
import { Setup } from "./setup.js";
import { openShare } from "./share.js";
import { solver } from "./solver.js";
import { toggleTheme } from "./theme.js";

const labels = { play: "Play", define: "Define", solve: "Set up & solve" };

function header(app: App): HTMLElement {
  const name = h("span");
  app.session.watch(() => {
    name.textContent = title(app.session.scene.game.name);
    document.title = `${name.textContent} · boardgraph`;
  });
  return h(
    "header",
    { class: "top" },
    h("span", { class: "brand" }, h("img", { src: "icon.svg", alt: "" }), h("b", {}, "boardgraph")),
    button(
      { class: "chosen-game", "aria-label": "Choose a game" },
      () => openGallery(app),
      name,
      icon("down"),
    ),
    iconButton("theme", "Light or dark", toggleTheme),
    button({ class: "primary" }, () => openShare(app).catch(report), icon("share"), "Share"),
  );
}

function tabList(app: App): HTMLElement {
  const buttons = tabs.map((tab) =>
    button(
      { class: "plain", role: "tab", id: `${tab}-tab`, "aria-controls": tab },
      () => (app.tab = tab),
      labels[tab],
    ),
  );
  const list = h("div", { role: "tablist" }, ...buttons);
  list.addEventListener("keydown", ({ key }) => {
    const step = key === "ArrowRight" ? 1 : key === "ArrowLeft" ? tabs.length - 1 : 0;
    const next = buttons[(tabs.indexOf(app.tab) + step) % tabs.length];
    if (step) next?.click();
    if (step) next?.focus();
  });
  app.on("tab", () => {
    buttons.forEach((button, index) =>
      button.setAttribute("aria-selected", String(tabs[index] === app.tab)),
    );
  });
  return list;
}

export function layOut(app: App): void {
  const define = new DefinePanel(app);
  const setup = new Setup(app, (position) => {
    define.setStart(position);
    app.tab = "define";
  });
  const contents = {
    play: playPanel(app),
    define: define.element,
    solve: h("div", { class: "solve" }, setup.element, solver(app)),
  };
  const panels = tabs.map((tab) =>
    h("div", { role: "tabpanel", id: tab, "aria-labelledby": `${tab}-tab` }, contents[tab]),
  );
  const main = h("main", {}, app.table.element, h("aside", {}, tabList(app), ...panels));
  app.on("tab", () => {
    main.dataset.tab = app.tab;
    for (const panel of panels) panel.hidden = panel.id !== app.tab;
  });
  replace(document.body, header(app), main, noticeArea);
}
