// Small pictures of games, which are drawn as they come into view.
import { h } from "../dom.js";
import { Rules } from "../rules.js";

const painter = new Rules();
const drawn = new Map<string, string>();

async function paint(image: HTMLImageElement, definition: string): Promise<void> {
  const text = drawn.get(definition) ?? (await painter.ask("thumbnail", definition));
  drawn.set(definition, text);
  image.src = `data:image/svg+xml,${encodeURIComponent(text)}`;
}

export function thumbnail(definition: string): HTMLElement {
  const image = h("img", { alt: "" });
  const frame = h("span", { class: "thumbnail" }, image);
  const observer = new IntersectionObserver((entries) => {
    if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
    observer.disconnect();
    paint(image, definition).catch(() => image.remove());
  });
  observer.observe(frame);
  return frame;
}

export function stopThumbnails(): void {
  painter.close();
}
