/** The definition of a game that has only a parent, such as "chess+circe", and perhaps another board. */
export function variantOf(parent: string, board?: string): string {
  const name = parent.replace(/[^A-Za-z0-9]+/g, "-");
  return `format 2\ngame my-${name} extends ${parent}\n${board ? `\nboard ${board}\n` : ""}`;
}

/** The name on a definition's `game` line. */
export function nameIn(definition: string): string | undefined {
  return /^[ \t]*game[ \t]+([^\s#]+)/im.exec(definition)?.[1];
}
