// Starts the playground on the user's last game, and then opens any link.
import { h } from "../dom.js";
import { rules } from "../rules.js";
import { Session } from "../session.js";
import { describeError } from "../words.js";
import { App, tabs } from "./app.js";
import { acceptDroppedFiles } from "./imports.js";
import { layOut } from "./layout.js";
import { readLink } from "./link.js";
import { notify } from "./notices.js";
import { currentWork, setting } from "./store.js";
import { restoreTheme } from "./theme.js";
import { pointOutSeam, welcome } from "./welcome.js";
import { workOf } from "./work.js";

/** The page waits so long for a link's game, and meanwhile shows the one that it has. */
const PATIENCE_MS = 1500;

async function followLink(app: App): Promise<void> {
  const { hash } = location;
  if (hash.length < 2) return;
  const done = notify("Opening the link…", { lasting: true });
  try {
    await app.openLine(await readLink(hash, app.catalogue));
    done();
    if (app.fault)
      notify(`The link's game does not load: ${describeError(app.fault)}`, { problem: true });
    else app.tab = "play";
  } catch (error) {
    notify(`This link cannot be opened: ${describeError(error)}.`, { problem: true });
  }
  // The game is now among the user's own, and a reload must not open the link again.
  if (location.hash === hash) history.replaceState(null, "", location.href.replace(/#.*/, ""));
}

/** On the user's last game, or at a first visit on the welcome. */
async function createApp(): Promise<App> {
  const catalogue = await rules.ask("catalogue");
  const last = currentWork();
  const session = last && (await Session.open(last.sitting).catch(() => undefined));
  const app = session
    ? new App(session, catalogue, last)
    : new App(await Session.open(welcome), catalogue, workOf(welcome, false));
  if (last) app.tab = tabs.find((tab) => tab === setting.get("tab")) ?? "play";
  if (session) void app.check();
  else if (last) await app.open(last);
  return app;
}

async function start(): Promise<void> {
  restoreTheme();
  const app = await createApp();
  await Promise.race([followLink(app), new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
  layOut(app);
  pointOutSeam(app);
  app.on("tab", () => setting.set("tab", app.tab));
  acceptDroppedFiles(app);
  addEventListener("hashchange", () => void followLink(app));
}

start().catch((error: unknown) => {
  document.body.replaceChildren(
    h(
      "p",
      { class: "starting problem", role: "alert" },
      `The playground cannot start: ${describeError(error)}`,
    ),
  );
});
