/** Something in a chosen file that would change what is the user's own, and so is taken only when they ask. */
export interface SuggestedChange {
  name: string;
  /** What the file has. */
  text: string;
  take(): void | Promise<void>;
}
