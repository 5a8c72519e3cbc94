/**
 * A change from an imported or restored file that would alter the user's own data, and so is applied only if they
 * accept it.
 */
export interface SuggestedChange {
  name: string;
  /** The file's value, to show to the user. */
  text: string;
  take(): void | Promise<void>;
}
