import { h } from "../dom.js";
import { iconButton } from "../icons.js";

/** Shows a dialog, which is removed when it closes. */
export function openDialog(
  title: string,
  size: "narrow" | "wide",
  ...content: (Node | undefined)[]
): HTMLDialogElement {
  const dialog = h("dialog", { class: size, "aria-label": title });
  dialog.append(
    h(
      "header",
      {},
      h("h2", {}, title),
      iconButton("close", "Close", () => dialog.close()),
    ),
    h("div", { class: "content" }, ...content),
  );
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("pointerdown", ({ target }) => {
    if (target === dialog) dialog.close();
  });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
