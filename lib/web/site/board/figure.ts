import type { Piece } from "../../module/types.js";
import { parsePicture } from "../dom.js";
import type { Scene } from "../protocol.js";

export function figure({ figures }: Scene, { side, kind }: Piece): SVGSVGElement | undefined {
  const text = figures[side]?.[kind];
  const element = text ? parsePicture(text) : undefined;
  element?.classList.add("figure");
  return element;
}

/** A piece that stands for a whole side: its first royal kind, or else its first. */
export function emblem(scene: Scene, side: number): SVGSVGElement | undefined {
  return figure(scene, {
    side,
    kind: Math.max(
      0,
      scene.game.kinds.findIndex(({ royal }) => royal),
    ),
  });
}
