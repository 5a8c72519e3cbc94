import type { Page } from '@playwright/test';

/**
 * Notes the name of every progress bar that the page shows, since a short job can end between two of a locator's looks.
 * Call it before the page loads.
 */
export async function recordProgressBars(page: Page) {
  await page.addInitScript(() => {
    const progressBars = new Set();
    Object.assign(window, { progressBars });
    new MutationObserver(() => {
      for (const bar of document.querySelectorAll('[role=progressbar]'))
        if (bar.checkVisibility({ visibilityProperty: true }) && bar.clientWidth * bar.clientHeight > 0)
          progressBars.add(bar.ariaLabel);
    }).observe(document, { childList: true, subtree: true });
  });
  return () => page.evaluate<string[]>('[...progressBars]');
}
