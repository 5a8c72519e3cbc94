/** What the app asks of the script in a check's frame. The page shares that script's globals, so no answer is trusted. */

export const TOOL_NAME = 'check_page';

export type Action =
  | { action: 'click'; target: string }
  | { action: 'fill'; target: string; value: string }
  | { action: 'press'; target?: string; value: string }
  | { action: 'wait'; ms: number };

export interface Step {
  /** What was done and what came of it, or why it could not be done. */
  text: string;
  failed: boolean;
}

export interface View {
  /** The visible text and controls. */
  outline: string;
  /** What looks wrong, such as a blank page. */
  flaws: string[];
}

export interface Inspector {
  /** Lets the page start up. With `isLast`, here and in `act`, the page is looked at next, so its animations are run to their end. */
  start(isLast: boolean): Promise<void>;
  act(action: Action, isLast: boolean): Promise<Step>;
  look(): Promise<View>;
  screenshot(): Promise<ImageBitmap>;
}

export const MAX_OUTLINE_LENGTH = 6000;
/** A screenshot shows at most this many screens of a long page. */
export const SCREENS = 2;
