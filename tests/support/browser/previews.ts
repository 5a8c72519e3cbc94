/** Help for browser tests of previewed pages. */
import type { Page } from '@playwright/test';

/** For a test in which someone else's page starts unasked. Firefox seals no frame, so it leaves these out. */
export const SEALED = { tag: '@sealed' };

export const pageIn = (page: Page) => page.frameLocator('iframe[title^="Preview of"]').frameLocator('iframe');

export const openPage = (content: string) => ({
  name: 'open_canvas',
  arguments: { filename: 'page.html', language: 'html', content },
});
