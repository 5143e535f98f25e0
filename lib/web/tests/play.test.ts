import assert from "node:assert/strict";
import { after, describe, it } from "node:test";
import { desktop, phone, startSite } from "./browser.js";

const site = await startSite();

describe("playing", () => {
  after(() => site.close());

  it("opens on a queen's moves across a twisted seam, and the computer answers", () =>
    site.visit(desktop, async (visit) => {
      await visit.open();
      await visit.marks(".capture", "b7 d6 f7");
      await visit.click("a3");
      await visit.sees(".moves", /Qa3\s+\S/);
      await visit.sees(".state", "White to move");
      await visit.press("Take back");
      await visit.moves("e3 d6 Qf3 c5");
    }));

  it("takes clicks, drags and typed moves, and shows check and the result", () =>
    site.visit(desktop, async (visit) => {
      const { mouse } = visit.page;
      await visit.game("chess");
      await visit.click("f2", "f3");
      await visit.moves("f3");
      await mouse.move(...(await visit.place("e7")));
      await mouse.down();
      await mouse.move(...(await visit.place("e5")), { steps: 4 });
      await mouse.up();
      await visit.moves("f3 e5");
      await visit.page.getByLabel("Type a move").fill("g4");
      await visit.page.keyboard.press("Enter");
      await visit.moves("f3 e5 g4");
      await visit.click("d8", "h4");
      await visit.sees(".state", "Black wins: checkmate");
      await visit.marks(".mark.check", "e1");
      await visit.page.keyboard.press("ArrowLeft");
      await visit.marks(".mark.last", "g2 g4");
      await visit.press("f3");
      await visit.marks(".mark.last", "f2 f3");
      await visit.press("Next move");
      await visit.marks(".mark.last", "e5 e7");
      await visit.press("New game");
      await visit.moves("");
      await visit.press("Undo");
      await visit.moves("f3 e5 g4 Qh4#");
    }));

  it("can be played by keyboard alone", () =>
    site.visit(desktop, async (visit) => {
      const type = async (keys: string) => {
        await visit.page.locator(".picture").focus();
        for (const key of keys.split(" ")) await visit.page.keyboard.press(key);
      };
      await visit.game("chess", { position: "4k3/p7/8/8/8/8/8/K7 w" });
      await type("ArrowUp Enter ArrowUp ArrowRight Enter");
      await visit.moves("Kb2");
      await visit.game("glinski", { position: "white:rook@f5 black:rook@a1 w" });
      await type("ArrowUp Enter Escape Enter ArrowUp ArrowUp Enter");
      await visit.moves("Rf7");
    }));

  it("says why a move is illegal", () =>
    site.visit(desktop, async (visit) => {
      await visit.game("chess", { position: "4r1k1/8/8/8/8/8/4B3/4K3 w" });
      await visit.click("e2", "d3");
      await visit.sees(".message", "would be in check from the black rook on e8");
      await visit.page.getByLabel("Type a move").fill("e1e3");
      await visit.page.keyboard.press("Enter");
      await visit.sees(".message", "no rule of the white king on e1 leads to e3");
      await visit.moves("");
    }));

  it("offers promotions and hands to a finger", () =>
    site.visit(phone, async (visit) => {
      await visit.game("crazyhouse", { position: "r3k3/1P6/8/8/8/8/8/4K3[p] w" });
      await visit.tap("b7", "a8");
      await visit.page.getByRole("button", { name: /knight/ }).tap();
      await visit.moves("bxa8=N");
      await visit.page.getByRole("button", { name: "black pawn in hand, 1" }).tap();
      await visit.tap("c1");
      await visit.sees(".message", "is not legal");
      await visit.tap("d2");
      await visit.moves("bxa8=N P@d2+");
      assert.ok(await visit.page.evaluate(() => document.documentElement.scrollWidth <= 390));
    }));

  it("lets a finger drag a piece, and scroll without making a move", () =>
    site.visit(phone, async (visit) => {
      const browser = await visit.page.context().newCDPSession(visit.page);
      const swipe = async (...cells: string[]) => {
        const places = await Promise.all(cells.map((cell) => visit.place(cell)));
        for (const [index, [x, y]] of places.entries())
          await browser.send("Input.dispatchTouchEvent", {
            type: index ? "touchMove" : "touchStart",
            touchPoints: [{ x, y }],
          });
        await browser.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
      };
      await visit.game("ataxx");
      await swipe("a7", "b7", "c7");
      await visit.marks(".piece", "a1 c7 g1 g7");
      await swipe("a2", "a3", "a4");
      await visit.page.getByLabel("Type a move").fill("P@b1");
      await visit.page.keyboard.press("Enter");
      await visit.marks(".piece", "a1 b1 c7 g1 g7");
    }));

  it("zooms a board whose cells are too small for a finger", () =>
    site.visit(phone, async (visit) => {
      await visit.game("chu");
      const width = async () => (await visit.place("6k"))[0] - (await visit.place("7k"))[0];
      const before = await width();
      await visit.press("Zoom");
      assert.ok((await width()) > 2 * before);
      await visit.tap("6i", "6h");
      await visit.sees(".moves", "6h");
    }));

  it("steps through the stages of a move", () =>
    site.visit(desktop, async (visit) => {
      await visit.game("morris", { moves: "M@a1 M@b2 M@d1 M@b4" });
      await visit.click("g1");
      await visit.marks(".target", "b2 b4");
      await visit.click("b4");
      await visit.marks(".piece", "a1 b2 d1 g1");
      await visit.game("chinese-checkers", {
        position: "white:marble@i5,i6,i8,black:marble@i12 w",
      });
      await visit.click("i5", "i7");
      await visit.marks(".target", "i9");
      await visit.press("End the move");
      await visit.marks(".piece", "i12 i6 i7 i8");
      await visit.game("go");
      await visit.click("e5");
      await visit.sees(".state", "Black to move");
      await visit.press("Pass");
      await visit.sees(".state", "White to move");
    }));

  it("lets the computer play any of four sides", () =>
    site.visit(desktop, async (visit) => {
      await visit.game("four-player");
      for (const side of ["red", "blue", "green"])
        await visit.page
          .getByRole("group", { name: `Who plays ${side}` })
          .getByText("Computer")
          .click();
      await visit.sees(".state", "Yellow to move");
      await visit.press("Turn the board");
      await visit.sees(".moves", /^1\.\s+\S+\s+\S+$/);
    }));

  it("sets up a problem and solves it, and stops a long search", () =>
    site.visit(desktop, async (visit) => {
      await visit.game("chess");
      await visit.tab("Set up");
      await visit.page.getByLabel("Number of moves").fill("30");
      await visit.press("Solve");
      await visit.press("Stop");
      await visit.press("Clear");
      for (const [piece, cell] of Object.entries({
        "white king": "f5",
        "white queen": "c2",
        "white knight": "d7",
        "black king": "h4",
        "black knight": "h2",
      })) {
        await visit.press(piece);
        await visit.click(cell);
      }
      await visit.marks(".piece", "c2 d7 f5 h2 h4");
      await visit.page.getByLabel("Number of moves").fill("2");
      await visit.press("Solve");
      await visit.sees(".answer", /2 solutions[^]*1\.Qg2!/);
      await visit.press("Play c2g2");
      await visit.marks(".mark.last", "c2 g2");
      await visit.page.getByLabel("Position", { exact: true }).fill("8/8/9 w");
      await visit.press("Set");
      await visit.sees(".message.problem", /rank/i);
      await visit.marks(".piece", "d7 f5 g2 h2 h4");
    }));
});
