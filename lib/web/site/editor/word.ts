/** A word of the definition format, as the manual's tables give it. */
export interface Word {
  word: string;
  /** What it begins: a statement of a game or of its board, or a part of a rule; or else it stands inside one. */
  role: "statement" | "board" | "part" | "inner";
  /** The first form that has it, such as "zone NAME [SIDE] TERM...", and what that means. */
  form: string;
  meaning: string;
}
