import assert from "node:assert/strict";
import { after, describe, it } from "node:test";
import { desktop, phone, startSite } from "./browser.js";
import { diagram, marked, markup, records, slow, tiny, variants } from "./samples.js";

const site = await startSite();

describe("defining", () => {
  after(() => site.close());

  it("follows the text, and keeps the last good game while it has an error", () =>
    site.visit(desktop, async (visit) => {
      await visit.open();
      await visit.tab("Define");
      await visit.write(tiny);
      await visit.sees(".chosen-game", "Tiny");
      await visit.sees(".word-statement", /game\s+board\s+start\s+piece\s+betza/);
      await visit.page.keyboard.type("  royl");
      await visit.sees(".verdict", /Line 6: no statement begins with 'royl'[^]*last good/);
      await visit.sees(".cm-lintRange-error", "royl");
      await visit.page.getByRole("tab", { name: "Define" }).focus();
      await visit.marks(".piece", "a1 c4");
      await visit.write(`${tiny}zone unused rank 1\n`);
      await visit.sees(".verdict", "Line 6: nothing uses the zone");
    }));

  it("completes words, and explains them", () =>
    site.visit(desktop, async (visit) => {
      await visit.open();
      await visit.tab("Define");
      await visit.write("game g extends ");
      await visit.page.keyboard.type("glin");
      await visit.sees(".cm-completionInfo", "hexagonal chess");
      await visit.page.locator(".cm-tooltip-autocomplete li").first().click();
      await visit.page.keyboard.type("\nstal");
      await visit.sees(".cm-completionInfo", "a side with no move");
      await visit.sees(".cm-content", "game g extends glinski");
    }));

  it("shows how a piece moves: under the mouse, under the cursor and under a finger", async () => {
    await site.visit(desktop, async (visit) => {
      await visit.game("chess");
      await visit.tab("Define");
      await visit.page.mouse.move(...(await visit.place("g8")));
      await visit.marks(".quiet", "f6 h6");
      await visit.write(tiny.replace("betza W\n", "betza F"));
      await visit.sees(".state", "How the runner moves");
      await visit.marks(".quiet", "a1 a3 c1 c3");
    });
    await site.visit(phone, async (visit) => {
      await visit.game("chess");
      await visit.tab("Define");
      await visit.page.getByRole("button", { name: "Knight" }).tap();
      await visit.marks(".quiet", "b3 b5 c2 c6 e2 e6 f3 f5");
      await visit.tap("a1");
      await visit.sees(".state", "White to move");
    });
  });

  it("starts from a built-in game, and changes its board and conditions from menus", () =>
    site.visit(desktop, async (visit) => {
      await visit.open();
      await visit.tab("Define");
      await visit.press("Start from…");
      await visit.page.getByLabel("Search the games").fill("berol");
      await visit.press(/^Berolina/);
      await visit.sees(".cm-content", "game berolina extends chess");
      await visit.press("Board…");
      await visit.press(/^Cylinder/);
      await visit.page.locator(".picture .seam").waitFor();
      await visit.press("Conditions…");
      await visit.page.getByLabel(/^Circe/).check();
      await visit.press("Done");
      await visit.sees(".cm-content", /extends berolina\s+with circe\s+board cylinder 8x8/);
      await visit.press("Board…");
      await visit.page.getByLabel("Size of klein").fill("6x6");
      await visit.page.keyboard.press("Enter");
      await visit.press("Conditions…");
      await visit.page.getByLabel(/^Circe/).uncheck();
      await visit.press("Done");
      await visit.sees(".state", "The board is empty");
      await visit.press("This board needs a start position. Set one up.");
      await visit.press("white rook");
      await visit.click("b2");
      await visit.marks(".piece", "b2");
      await visit.press("Make this the start");
      await visit.sees(".verdict", "The board shows this game");
      await visit.press("Rules of berolina");
      await visit.sees("dialog", "game berolina extends chess");
    }));

  it("opens a dropped Diagram, variants.ini or PGN, and refuses other files", () =>
    site.visit(desktop, async (visit) => {
      await visit.open();
      await visit.drop("camels.txt", diagram);
      await visit.marks('.piece[data-kind="camel"]', "b1 b6");
      await visit.sees(".cm-content", "piece camel");
      await visit.drop("variants.ini", variants);
      await visit.press("second");
      await visit.marks(".piece", "a1 e1 e8");
      await visit.sees(".cm-content", "game second");
      await visit.drop("club.pgn", records);
      await visit.sees("dialog", /Game 2\s+line 9/);
      await visit.press("Ann – Bo");
      await visit.moves("e4 d5 exd5");
      await visit.sees(".chosen-game", "Crazyhouse");
      await visit.drop("letter.txt", "Dear Ann,");
      await visit.sees(".notice.problem", "Cannot open letter.txt: it is no definition");
      await visit.drop("cube.obj", "v 0 0 0");
      await visit.sees(".notice.problem", "reads no meshes");
      await visit.moves("e4 d5 exd5");
    }));

  it("colours a caption's # as text, unless it stands alone", () =>
    site.visit(desktop, async (visit) => {
      await visit.open();
      await visit.tab("Define");
      await visit.write("game g extends chess\npicture caption Mate in #2 # Loyd");
      await visit.sees(".word-comment", /^# Loyd$/);
    }));

  it("refuses an endless definition, and can be played meanwhile", () =>
    site.visit(desktop, async (visit) => {
      await visit.game("chess");
      await visit.tab("Define");
      await visit.write(slow);
      await visit.click("e4", "e2", "e4");
      await visit.sees(".state", "Black to move");
      await visit.sees(".verdict", "too much work");
      await visit.write(tiny);
      await visit.sees(".chosen-game", "Tiny");
    }));

  it("keeps a definition's text as text", () =>
    site.visit(desktop, async (visit) => {
      await visit.open();
      await visit.drop("marked.bg", marked);
      await visit.tab("Play");
      await visit.sees(".heading", markup);
      assert.equal(await visit.page.locator('.piece[data-cell="b1"] text').textContent(), "<b>&");
      await visit.drop(markup, markup);
      await visit.sees(".notice", markup);
      await visit.game("chess", { position: markup, moves: markup });
      await visit.sees(".message", "<img");
      assert.equal(await visit.page.locator("body script, img[src=x]").count(), 0);
      assert.doesNotMatch(await visit.page.title(), /1337/);
    }));
});
