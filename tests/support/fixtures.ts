import { test as base, expect } from '@playwright/test';
import { BUILD, startCommand, startSite, type Site } from './servers/app-server';

interface Fixtures {
  /** Option: lets the app install its service worker. Off by default, as it copies the whole build. */
  withServiceWorker: boolean;
  /** Option: uses a profile on disk, as people do. The default one is private and keeps its data in memory. */
  onDisk: boolean;
  /** Option: the path that the app is served under, with a slash at each end. */
  basePath: string;
  /** Option: serves the app without the header that seals previews, which leaves that to the service worker. */
  staticHost: boolean;
  /** Option: the folder that is served. */
  siteRoot: string;
  /** Option: an installed `easel` command, to serve the app in place of `siteRoot`. */
  command: string | undefined;
  /** The production build on an origin of its own. `baseURL` points at it. */
  site: Site;
  /** Uncaught errors and policy violations. Any left at the end fail the test: remove those you expect. */
  pageErrors: string[];
}

/** Firefox reports each request that it blocks as an error, even one that the page expects and handles. */
const BLOCKED_IN_FIREFOX = /^(Cross-Origin Request Blocked|Content-Security-Policy):/;

export const test = base.extend<Fixtures>({
  withServiceWorker: [false, { option: true }],
  onDisk: [false, { option: true }],
  basePath: ['/', { option: true }],
  staticHost: [false, { option: true }],
  siteRoot: [BUILD, { option: true }],
  command: [undefined, { option: true }],

  site: async ({ siteRoot, basePath, staticHost, command }, use) => {
    const site = command
      ? await startCommand(command)
      : await startSite({ root: siteRoot, basePath, staticHost });
    await use(site);
    await site.stop();
  },

  baseURL: ({ site }, use) => use(site.url),

  context: async ({ context: inMemory, playwright, browserName, onDisk, withServiceWorker }, use) => {
    // Given no folder, Playwright makes a temporary one and removes it.
    const context = onDisk ? await playwright[browserName].launchPersistentContext('') : inMemory;
    // Playwright's own `serviceWorkers: 'block'` throws inside sandboxed frames.
    if (!withServiceWorker) await context.addInitScript(hideServiceWorkers);
    await use(context);
    if (onDisk) await context.close();
  },

  pageErrors: [
    async ({ context }, use) => {
      const errors: string[] = [];
      context.on('weberror', (event) => {
        const { stack, message } = event.error();
        if (!BLOCKED_IN_FIREFOX.test(stack || message)) errors.push(stack || message);
      });
      await context.addInitScript(throwOnPolicyViolation);
      await use(errors);
      expect(errors, 'uncaught errors and policy violations').toEqual([]);
    },
    { auto: true },
  ],
});

export { expect };

function hideServiceWorkers() {
  Reflect.deleteProperty(Navigator.prototype, 'serviceWorker');
}

function throwOnPolicyViolation() {
  // The sandbox's frames are there to block things.
  if (window !== window.top) return;
  addEventListener('securitypolicyviolation', (event) => {
    throw new Error(`${event.effectiveDirective} blocked ${event.blockedURI} in ${event.sourceFile}`);
  });
}

/** Empties `pageErrors`, and fails on any that lacks the text of the error that the test caused on purpose. */
export function allowOnly(pageErrors: string[], text: string) {
  expect(pageErrors.splice(0).filter((error) => !error.includes(text))).toEqual([]);
}
