import AxeBuilder from '@axe-core/playwright';
import type { Page } from '@playwright/test';

/** What axe finds on the page, leaving out what the sandbox's frames hold. */
export async function violationsOn(page: Page): Promise<string[]> {
  const axe = new AxeBuilder({ page })
    .setLegacyMode()
    .options({ iframes: false, resultTypes: ['violations'] });
  const { violations } = await axe.analyze();
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html, any }) => `${id}: ${html.slice(0, 200)} ${any[0]?.message ?? ''}`),
  );
}

/** The controls that lie partly outside the window, where no scrolling brings them in. */
export function cutOffControls(page: Page): Promise<string[]> {
  return page.evaluate(() => {
    const scrolls = (element: Element | null, axis: 'overflowX' | 'overflowY'): boolean =>
      !!element &&
      (/auto|scroll/.test(getComputedStyle(element)[axis]) || scrolls(element.parentElement, axis));
    return [...document.querySelectorAll('a, button, input, select, textarea')]
      .filter((control) => {
        const { left, right, top, bottom } = control.getBoundingClientRect();
        const across =
          (left < -1 || right > innerWidth + 1) && !control.closest('pre, table, [role=grid], .cm-editor');
        const down = (top < -1 || bottom > innerHeight + 1) && !scrolls(control, 'overflowY');
        return control.checkVisibility() && (across || down);
      })
      .map((control) => control.ariaLabel ?? control.textContent.trim());
  });
}

/** What is moving, which should be nothing while reduced motion is asked for. */
export function animationsOn(page: Page): Promise<string[]> {
  return page.evaluate(() =>
    document.getAnimations().map(({ effect }) => `${(effect as KeyframeEffect).target?.className}`),
  );
}
