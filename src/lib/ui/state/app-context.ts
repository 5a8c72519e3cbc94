import { createContext } from 'svelte';
import type { App } from '$lib/app';

/** The shell sets the app once. Components get it while they initialise. */
export const [getApp, setApp] = createContext<App>();
