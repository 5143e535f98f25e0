// The Play tab: who plays each side, and the moves so far.
import { emblem } from "../board/figure.js";
import { stepButtons } from "../board/steps.js";
import { button, field, form, h, refill } from "../dom.js";
import { icon } from "../icons.js";
import { type Session, type Strength, strengths } from "../session.js";
import { capital, title } from "../words.js";
import { type App, report } from "./app.js";
import { moveList } from "./move-list.js";

function segment(key: string, label: string, pressed: boolean, action: () => void): HTMLElement {
  return button({ "data-key": key, "aria-pressed": String(pressed) }, action, label);
}

function players(session: Session): HTMLElement[] {
  const { scene, sitting } = session;
  const rows = scene.game.sides.map((name, side) => {
    const give = (toComputer: boolean) => () => {
      session.request(({ computer }) => ({
        computer: [...computer.filter((other) => other !== side), ...(toComputer ? [side] : [])],
      }));
    };
    const isComputer = sitting.computer.includes(side);
    return h(
      "div",
      { class: "row" },
      emblem(scene, side),
      h("span", {}, capital(name)),
      h(
        "div",
        { class: "segments", role: "group", "aria-label": `Who plays ${name}` },
        segment(`person ${side}`, "Person", !isComputer, give(false)),
        segment(`computer ${side}`, "Computer", isComputer, give(true)),
      ),
    );
  });
  if (sitting.computer.length === 0) return rows;
  const levels = (Object.keys(strengths) as Strength[]).map((strength) =>
    segment(strength, capital(strength), strength === sitting.strength, () =>
      session.request({ strength }),
    ),
  );
  return [
    ...rows,
    h(
      "div",
      { class: "row" },
      h("span", { class: "soft" }, "Computer"),
      h("div", { class: "segments", role: "group", "aria-label": "Strength" }, ...levels),
    ),
  ];
}

export function playPanel(app: App): HTMLElement {
  const { session, table } = app;
  const heading = h("div", { class: "heading" });
  const sides = h("div", { class: "rows" });
  session.watch(() => {
    const { name, about } = session.scene.game;
    refill(heading, h("h1", {}, title(name)), about !== "" && h("p", {}, about));
    refill(sides, ...players(session));
  });

  const typed = field("Type a move", { placeholder: "Type a move", enterkeyhint: "go" });
  const play = async () => {
    if (typed.value.trim() && (await table.type(typed.value.trim()))) typed.value = "";
  };
  document.addEventListener("keydown", ({ key, target, defaultPrevented, altKey }) => {
    const busy =
      defaultPrevented ||
      altKey ||
      (target instanceof Element && target.closest("input, dialog, .cm-editor, [role=tablist]"));
    if (!busy && app.tab === "play" && (key === "ArrowLeft" || key === "ArrowRight"))
      session.step(key === "ArrowLeft" ? -1 : 1);
  });

  return h(
    "div",
    { class: "play" },
    heading,
    sides,
    h(
      "div",
      { class: "record" },
      moveList(session),
      h("div", { class: "record-foot" }, stepButtons(session), form({}, play, typed)),
    ),
    h(
      "div",
      { class: "actions" },
      button({}, () => session.takeBack(), icon("undo"), "Take back"),
      button({}, () => app.restart("").catch(report), icon("restart"), "New game"),
    ),
  );
}
