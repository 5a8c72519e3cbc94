/** A global function that gives the stand-in for the frame's `location` (`runtime/navigation.ts`), and nothing for any other value. */
export const LOCATION = '__easelLocation';
