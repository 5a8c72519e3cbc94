import { on } from 'svelte/events';
import { fromStore, readable } from 'svelte/store';

// Svelte's `MediaQuery` would bring the rest of `svelte/reactivity` into the first screen.
const matches = readable(false, (set) => {
  const query = matchMedia('(max-width: 767px)');
  set(query.matches);
  return on(query, 'change', () => set(query.matches));
});

/** `phone.current` is true where the `phone:` variant of app.css applies. */
export const phone = fromStore(matches);
