// Opening a definition, an Interactive Diagram, a variants.ini or a PGN, from a file or pasted.
import { button, field, form, h } from "../dom.js";
import { icon } from "../icons.js";
import type { Found } from "../protocol.js";
import { rules } from "../rules.js";
import { nameIn } from "../variant.js";
import { describeError } from "../words.js";
import type { App } from "./app.js";
import { openDialog } from "./dialog.js";
import { notify } from "./notices.js";
import { allWorks } from "./store.js";

const LARGEST_FILE = 20 << 20;

function refuse(name: string): (error: unknown) => void {
  return (error) => notify(`Cannot open ${name}: ${describeError(error)}`, { problem: true });
}

async function openFound(app: App, name: string, text: string, found: Found): Promise<void> {
  if ("problem" in found) throw new Error(found.problem);
  if ("line" in found) {
    await app.openLine(found.line);
    if (!app.fault) app.tab = found.line.moves.length > 0 ? "play" : "define";
    return;
  }
  const { definition, notes } = await rules.ask("translate", name, text, found.variant);
  await app.openLine({ definition, start: "", moves: [] });
  app.tab = "define";
  if (notes.length > 0)
    openDialog(
      "Notes on the translation",
      "narrow",
      h("ul", {}, ...notes.map((note) => h("li", {}, note))),
    );
}

function chooseAmong(name: string, all: Found[], open: (found: Found) => void): void {
  const rows = all.map((found) =>
    button(
      { class: "plain", disabled: "problem" in found },
      () => {
        dialog.close();
        open(found);
      },
      h("b", {}, found.title),
      "problem" in found && found.problem,
    ),
  );
  const search = field("Search", {
    type: "search",
    placeholder: "Search",
    hidden: all.length < 10,
  });
  search.addEventListener("input", () => {
    for (const row of rows)
      row.hidden = !row.textContent.toLowerCase().includes(search.value.toLowerCase());
  });
  const dialog = openDialog(
    `Choose from ${name}`,
    "narrow",
    search,
    h("div", { class: "list" }, ...rows),
  );
}

async function openText(app: App, name: string, text: string): Promise<void> {
  // A record may name one of the user's games. Of several with one name, the latest comes last and counts.
  const definitions = [...allWorks().reverse(), app.work].map(
    ({ sitting }) => sitting.line.definition,
  );
  const files = Object.fromEntries(
    definitions.map((definition) => [`${nameIn(definition) ?? ""}.bg`, definition]),
  );
  const all = await rules.ask("findGames", name, text, files);
  const [first, second] = all;
  if (!first) throw new Error("it holds no game");
  if (second)
    chooseAmong(name, all, (found) => void openFound(app, name, text, found).catch(refuse(name)));
  else await openFound(app, name, text, first);
}

/** Windows programs also save text as UTF-16 and as Latin-1. */
async function readText(file: File): Promise<string> {
  if (file.size > LARGEST_FILE) throw new Error(`it is over ${LARGEST_FILE >> 20} MB`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding =
    bytes[0] === 0xff && bytes[1] === 0xfe
      ? "utf-16le"
      : bytes[0] === 0xfe && bytes[1] === 0xff
        ? "utf-16be"
        : "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/** Records come last, as one may need a definition that came with it. */
async function openFiles(app: App, files: Iterable<File>): Promise<void> {
  const isRecord = ({ name }: File) => Number(/\.pgn$/i.test(name));
  for (const file of [...files].sort((a, b) => isRecord(a) - isRecord(b)))
    await readText(file)
      .then((text) => openText(app, file.name, text.replace(/\r\n?/g, "\n")))
      .catch(refuse(file.name));
}

export function openImport(app: App): void {
  const picker = h("input", { type: "file", multiple: true, hidden: true });
  picker.addEventListener("change", () => {
    dialog.close();
    void openFiles(app, picker.files ?? []);
  });
  const pasted = h("textarea", {
    "aria-label": "Text to import",
    placeholder: "…or paste its text here",
    rows: 8,
    spellcheck: "false",
    required: true,
  });
  const openPasted = () => {
    dialog.close();
    openText(app, "the pasted text", pasted.value).catch(refuse("the pasted text"));
  };
  const dialog = openDialog(
    "Import",
    "narrow",
    h(
      "p",
      { class: "soft" },
      "Open a definition, an Interactive Diagram, a variants.ini or a PGN. It stays on this device. You can also drop a file anywhere on the page.",
    ),
    button({}, () => picker.click(), icon("folder"), "Choose a file"),
    picker,
    form(
      { class: "stack" },
      openPasted,
      pasted,
      h("div", { class: "actions end" }, h("button", { class: "primary" }, "Open")),
    ),
  );
}

export function acceptDroppedFiles(app: App): void {
  const showTarget = (shown: boolean) => document.body.classList.toggle("dropping", shown);
  addEventListener("dragover", (event) => {
    if (showTarget(event.dataTransfer?.types.includes("Files") ?? false)) event.preventDefault();
  });
  addEventListener("dragleave", () => showTarget(false));
  addEventListener("drop", (event) => {
    showTarget(false);
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    document.querySelector("dialog")?.close();
    void openFiles(app, event.dataTransfer.files);
  });
}
