import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, describe, it } from "node:test";
import { pathToFileURL } from "node:url";
import { deflateSync, gzipSync } from "node:zlib";
import { web } from "../tools/places.js";
import { serve } from "../tools/server.js";
import { desktop, phone, siteFolder, startSite, Visit } from "./browser.js";
import { endless, tiny } from "./samples.js";

const site = await startSite();
const linkTo = (definition: string) =>
  `#definition=${deflateSync(definition).toString("base64url")}`;

/** Opens the tiny game, with one move made. */
async function playTiny(visit: Visit): Promise<void> {
  await visit.open(linkTo(tiny));
  await visit.marks(".piece", "a1 c4");
  await visit.click("a1", "d1");
  await visit.moves("Rd1");
}

describe("sharing", () => {
  after(() => site.close());

  it("gives a link that holds the definition and the moves", async () => {
    let link = "";
    await site.visit(desktop, async (visit) => {
      await playTiny(visit);
      await visit.press("Share");
      link = await visit.page.getByLabel("Link", { exact: true }).inputValue();
    });
    await site.visit(phone, async (visit) => {
      await visit.open(new URL(link).hash);
      await visit.moves("Rd1");
      await visit.tab("Define");
      await visit.sees(".cm-content", "board cylinder 4x4");
    });
  });

  it("downloads the definition, the picture and a PGN that opens again", () =>
    site.visit(desktop, async (visit) => {
      await playTiny(visit);
      await visit.press("Share");
      assert.deepEqual(await visit.download("Definition"), { name: "tiny.bg", text: tiny });
      assert.match(
        (await visit.download("Picture (SVG)")).text,
        /^<svg[^]*data-cell="d1" data-side="white"/,
      );
      const pgn = await visit.download("Game (PGN)");
      assert.match(pgn.text, /\[VariantFile "tiny.bg"\][^]*1\. Rd1/);
      await visit.game("shogi");
      await visit.drop(pgn.name, pgn.text);
      await visit.marks(".piece", "c4 d1");
    }));

  it("keeps work through a reload, and beside a link", () =>
    site.visit(desktop, async (visit) => {
      await playTiny(visit);
      await visit.tab("Define");
      await visit.write(`${tiny}unfinished`);
      await visit.reload();
      await visit.sees(".verdict", "unfinished");
      await visit.marks(".piece", "c4 d1");
      await visit.page.evaluate(() => (location.hash = "#game=chess+circe&moves=e4"));
      await visit.moves("e4");
      await visit.reload();
      await visit.moves("e4");
      await visit.press("Choose a game");
      await visit.press(/^Tiny/);
      await visit.moves("Rd1");
      await visit.tab("Define");
      await visit.sees(".cm-content", "unfinished");
    }));

  it("keeps the work of two tabs", () =>
    site.visit(desktop, async (first) => {
      await playTiny(first);
      const second = new Visit(await first.page.context().newPage(), first.url);
      await second.open();
      await second.click("c4", "c3");
      await second.moves("Rd1 Rc3");
      await first.click("c4", "b4");
      await first.moves("Rd1 Rb4");
      await second.reload();
      await second.moves("Rd1 Rc3");
    }));

  it("answers a broken link with a message and a working page", () =>
    site.visit(desktop, async (visit) => {
      await playTiny(visit);
      const broken = {
        [linkTo(tiny).slice(0, -20)]: "cut short",
        "#definition=%%%": "damaged",
        "#game=chess&fen=8": "it has 'fen'",
        "#x": "names no game",
        [linkTo("#".repeat(2 << 20))]: "too long",
      };
      for (const [link, message] of Object.entries(broken)) {
        await visit.open(link);
        await visit.sees(".notice.problem", message);
        await visit.moves("Rd1");
      }
      await visit.open("#game=chess&moves=e4+e4");
      await visit.sees(".message", "stops after 1 of its 2 moves");
      await visit.open("#game=chesss");
      await visit.sees(".verdict", "chesss");
      await visit.open(linkTo(endless));
      await visit.sees(".notice.problem", "goes on too far");
      await visit.write(tiny);
      await visit.sees(".verdict", "The board shows this game");
    }));

  it("works with damaged storage, and says when there is none", () =>
    site.visit(desktop, async (visit) => {
      await visit.open();
      await visit.page.evaluate(() => {
        localStorage.setItem("boardgraph.game.a", "{");
        localStorage.setItem("boardgraph.game.b", '{"sitting":null}');
      });
      await visit.page.addInitScript(() => {
        Storage.prototype.setItem = () => {
          throw new Error("full");
        };
      });
      await visit.reload();
      await visit.click("a3");
      await visit.sees(".notice.problem", "will not store");
    }));

  it("embeds playable boards in a page of another origin", async () => {
    const folder = mkdtempSync(join(tmpdir(), "boardgraph-"));
    const other = await serve(folder, 0);
    await site
      .visit(desktop, async (visit) => {
        await playTiny(visit);
        await visit.press("Share");
        const html = (await visit.page.getByLabel("HTML", { exact: true }).inputValue()).replace(
          'src="',
          `src="${visit.url}`,
        );
        writeFileSync(
          join(folder, "index.html"),
          `<!doctype html><link rel="icon" href="data:,">${html}<boardgraph-board id="bad" game="chesss"></boardgraph-board>`,
        );
        await visit.page.goto(other.url);
        await visit.marks(".piece", "c4 d1");
        await visit.click("c4", "c3");
        await visit.marks(".piece", "c3 d1");
        await visit.sees("#bad .problem", "chesss");
        await visit.page.locator("#bad").evaluate((board) => {
          board.setAttribute("game", "chess+circe");
          board.setAttribute("computer", "white");
        });
        await visit.sees("#bad .state", "Black to move");
        const set = (...pair: [string, string]) =>
          visit.page.locator("#bad").evaluate((board, pair) => board.setAttribute(...pair), pair);
        await set("computer", "white,black");
        await visit.sees("#bad .problem", "no side 'white,black'");
        await set("turned", "");
        await visit.sees("#bad .problem", "a number of degrees");
      })
      .finally(() => {
        other.server.close();
        rmSync(folder, { recursive: true });
      });
  });

  it("runs from a folder, with no server", () =>
    site.visit(desktop, ({ page }) =>
      playTiny(new Visit(page, pathToFileURL(join(siteFolder, "index.html")).href)),
    ));

  it("is under 1.5 MB compressed, and built from a lockfile that names no registry", () => {
    const sizes = readdirSync(siteFolder).map(
      (name) => gzipSync(readFileSync(join(siteFolder, name))).length,
    );
    assert.ok(sizes.reduce((sum, size) => sum + size) < 1.5e6);
    assert.doesNotMatch(readFileSync(join(web, "package-lock.json"), "utf8"), /"resolved"/);
  });
});
