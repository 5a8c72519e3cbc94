import { SvelteMap } from 'svelte/reactivity';

/** What Edit as document could not keep, by the id of the Markdown file that it made, until that is dismissed. */
export const conversions = new SvelteMap<string, { source: string; losses: string[] }>();
