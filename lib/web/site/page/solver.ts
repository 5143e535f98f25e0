import type { Solutions } from "../../module/types.js";
import { button, field, form, h, replace } from "../dom.js";
import type { Line } from "../protocol.js";
import { Cancelled, Rules, RulesError } from "../rules.js";
import { capital, count, describeError } from "../words.js";
import type { App } from "./app.js";

const LONGEST_SECONDS = 300;
const MOST_LINES = 2000;
const MOST_KEYS = 12;

const aims = {
  "#": "Mate in",
  "h#": "Helpmate in",
  "s#": "Selfmate in",
  "r#": "Reflexmate in",
  "=": "Stalemate in",
  "h=": "Help stalemate in",
  "ser-#": "Series mate in",
  "ser-h#": "Series helpmate in",
  "ser-=": "Series stalemate in",
  "ser-h=": "Series help stalemate in",
};

export function solver(app: App): HTMLElement {
  const { session } = app;
  const worker = new Rules(LONGEST_SECONDS + 20);
  const aim = h(
    "select",
    { "aria-label": "Aim" },
    ...Object.entries(aims).map(([value, words]) => h("option", { value }, words)),
  );
  const length = field("Number of moves", { type: "number", value: 2, min: 1, required: true });
  const answer = h("div", { class: "answer stack", role: "status" });

  const show = (line: Line, { count: total, keys, lines }: Solutions) => {
    const tryKey = (key: string) => () => {
      session.request({
        line: { ...line, moves: [...line.moves, key] },
        ply: line.moves.length + 1,
      });
    };
    const text = [
      ...lines.slice(0, MOST_LINES),
      ...(lines.length > MOST_LINES ? [`… and ${lines.length - MOST_LINES} more lines`] : []),
    ].join("\n");
    replace(
      answer,
      h(
        "div",
        { class: "actions" },
        h("b", {}, total ? count(total, "solution") : "No solution"),
        ...keys
          .slice(0, MOST_KEYS)
          .map((key) => button({ class: "chip" }, tryKey(key), `Play ${key}`)),
      ),
      total > 0 && h("pre", { tabindex: 0 }, text),
    );
  };
  const stop = () => {
    worker.cancel();
    replace(answer);
  };
  const solve = async () => {
    const line = session.shown;
    stop();
    replace(
      answer,
      h(
        "div",
        { class: "actions" },
        h("span", { class: "thinking" }, "Solving"),
        button({}, stop, "Stop"),
      ),
    );
    try {
      show(line, await worker.ask("solve", line, aim.value + length.value, LONGEST_SECONDS));
    } catch (error) {
      const tooLong = error instanceof RulesError && error.failure.status === "budget";
      if (!(error instanceof Cancelled))
        replace(
          answer,
          h(
            "p",
            { class: "problem" },
            tooLong ? `The solver gave up: ${error.failure.reason}` : capital(describeError(error)),
          ),
        );
    }
  };

  // An answer stays while its moves are tried, and goes when the problem changes.
  let problem = session.sitting.line;
  session.watch(() => {
    const { line } = session.sitting;
    if (line.definition !== problem.definition || line.start !== problem.start) stop();
    problem = line;
  });
  app.on("open", stop);
  return h(
    "section",
    { class: "stack" },
    h("h2", {}, "Solve it"),
    form({ class: "actions" }, solve, aim, length, h("button", { class: "primary" }, "Solve")),
    answer,
  );
}
