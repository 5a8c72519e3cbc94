import { createSubscriber } from 'svelte/reactivity';

const CHECK_MS = 60_000;

const watch = createSubscriber((update) => {
  let day = new Date().getDate();
  const timer = setInterval(() => {
    if (day !== new Date().getDate()) update();
    day = new Date().getDate();
  }, CHECK_MS);
  return () => clearInterval(timer);
});

/** The present date. Whatever is derived from it is computed again after midnight. */
export function today(): Date {
  watch();
  return new Date();
}
