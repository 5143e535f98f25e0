// Light or dark: the system's choice, until the user makes one.
import { setting } from "./store.js";

export function restoreTheme(): void {
  const theme = setting.get("theme");
  if (theme) document.documentElement.dataset.theme = theme;
}

export function toggleTheme(): void {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme
    ? dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  setting.set("theme", (dataset.theme = isDark ? "light" : "dark"));
}
