import { MediaQuery } from 'svelte/reactivity';

/** `phone.current` is true where the `phone:` variant of app.css applies. */
export const phone = new MediaQuery('max-width: 767px');
