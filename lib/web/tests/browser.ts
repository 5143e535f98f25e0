// Drives the built site in headless Chromium. A console error, or a request to another host, fails a test.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import {
  type Browser,
  type BrowserContextOptions,
  chromium,
  type Locator,
  type Page,
} from "playwright-core";
import { root } from "../tools/places.js";
import { serve } from "../tools/server.js";

/** Long, so that a busy machine fails no test. */
const WAIT_MS = Number(process.env.WAIT_MS ?? 30_000);

export const siteFolder = join(root, "build/web");
export const desktop: BrowserContextOptions = { viewport: { width: 1280, height: 800 } };
export const phone: BrowserContextOptions = {
  viewport: { width: 390, height: 780 },
  hasTouch: true,
  isMobile: true,
};

function findChromium(): string {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const found =
    process.env.CHROMIUM ??
    ["chromium", "chromium-browser"]
      .flatMap((name) => folders.map((folder) => join(folder, name)))
      .find(existsSync);
  if (!found) throw new Error("there is no chromium on PATH; name one in CHROMIUM");
  return found;
}

/** One visitor's tab. */
export class Visit {
  constructor(
    readonly page: Page,
    readonly url: string,
  ) {}

  async open(hash = ""): Promise<void> {
    await this.page.goto("about:blank");
    await this.page.goto(this.url + hash);
    await this.page.locator("main").waitFor();
  }

  async reload(): Promise<void> {
    await this.page.reload();
    await this.page.locator("main").waitFor();
  }

  /** Opens a built-in game by a link, and waits until it is on the board. */
  async game(game: string, fields: Record<string, string> = {}): Promise<void> {
    await this.open(`#${new URLSearchParams({ game, ...fields }).toString()}`);
    await this.page.locator(".notice:not(.problem)").waitFor({ state: "detached" });
  }

  /** A cell's middle, in the window. */
  async place(cell: string): Promise<[number, number]> {
    await this.page.locator(".picture").scrollIntoViewIfNeeded();
    return this.page.locator(".picture").evaluate((picture, name) => {
      const outline = picture.querySelector<SVGPathElement>(`.cells [data-cell="${name}"]`);
      const { x, y } = new DOMPoint(
        Number(outline?.dataset.x),
        Number(outline?.dataset.y),
      ).matrixTransform(outline?.getScreenCTM() ?? undefined);
      return [x, y] as [number, number];
    }, cell);
  }

  async click(...cells: string[]): Promise<void> {
    for (const cell of cells) await this.page.mouse.click(...(await this.place(cell)));
  }

  async tap(...cells: string[]): Promise<void> {
    for (const cell of cells) await this.page.touchscreen.tap(...(await this.place(cell)));
  }

  async press(name: string | RegExp): Promise<void> {
    await this.page.getByRole("button", { name, exact: true }).click();
  }

  async tab(name: string): Promise<void> {
    await this.page.getByRole("tab", { name }).click();
  }

  /** Replaces the editor's text. */
  async write(text: string): Promise<void> {
    await this.page.getByRole("textbox", { name: "Definition" }).click();
    await this.page.keyboard.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(text);
  }

  async drop(name: string, text: string): Promise<void> {
    await this.page.evaluate(
      ([name, text]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], name));
        document.body.dispatchEvent(
          new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }),
        );
      },
      [name, text] as const,
    );
  }

  async download(name: string): Promise<{ name: string; text: string }> {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(name)]);
    return {
      name: download.suggestedFilename(),
      text: readFileSync(await download.path(), "utf8"),
    };
  }

  /** Waits until an element has a text. */
  async sees(selector: string, text: string | RegExp): Promise<void> {
    await eventually(async () => {
      const found = (await this.page.locator(selector).allInnerTexts()).join("\n");
      assert.ok(
        typeof text === "string" ? found.includes(text) : text.test(found),
        `${selector} has "${found}", and not "${String(text)}"`,
      );
    });
  }

  /** Waits until these parts of the picture are on just these cells. */
  async marks(selector: string, cells: string): Promise<void> {
    await eventually(async () =>
      assert.equal(
        (await cellsOf(this.page.locator(".picture").locator(selector))).sort().join(" "),
        cells,
      ),
    );
  }

  /** Waits until the list has just these moves. */
  async moves(moves: string): Promise<void> {
    await eventually(async () =>
      assert.equal((await this.page.locator(".moves button").allTextContents()).join(" "), moves),
    );
  }
}

function cellsOf(elements: Locator): Promise<string[]> {
  return elements.evaluateAll((all) => all.map(({ dataset }) => dataset.cell ?? dataset.at ?? ""));
}

/** Tries a check again until it passes, until the wait is over. */
export async function eventually(check: () => Promise<void>): Promise<void> {
  for (
    const deadline = Date.now() + WAIT_MS;
    ;
    await new Promise((resolve) => setTimeout(resolve, 40))
  ) {
    try {
      await check();
      return;
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

export interface Site {
  visit(options: BrowserContextOptions, steps: (visit: Visit) => Promise<void>): Promise<void>;
  close(): Promise<void>;
}

async function visitWith(
  browser: Browser,
  url: string,
  options: BrowserContextOptions,
  steps: (visit: Visit) => Promise<void>,
): Promise<void> {
  const context = await browser.newContext(options);
  context.setDefaultTimeout(WAIT_MS);
  const complaints: string[] = [];
  context.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
  context.on("weberror", (error) => complaints.push(String(error.error().stack)));
  context.on(
    "request",
    (request) =>
      /^(http:\/\/localhost:|blob:|data:|file:)/.test(request.url()) ||
      complaints.push(`asked for ${request.url()}`),
  );
  try {
    await steps(new Visit(await context.newPage(), url));
  } finally {
    await context.close();
    assert.deepEqual(complaints, []);
  }
}

export async function startSite(): Promise<Site> {
  const { server, url } = await serve(siteFolder, 0);
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: ["--disable-gpu", "--disable-quic"],
  });
  return {
    visit: (options, steps) => visitWith(browser, url, options, steps),
    async close() {
      await browser.close();
      server.close();
    },
  };
}
