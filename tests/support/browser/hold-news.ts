import type { Page } from '@playwright/test';

/** Keeps a tab from telling the others of its commits. Gives a function that lets it catch up. */
export async function holdNews(page: Page) {
  const release = await page.evaluateHandle(() => {
    const { postMessage } = BroadcastChannel.prototype;
    const held: (() => void)[] = [];
    BroadcastChannel.prototype.postMessage = function (message) {
      if (this.name.endsWith('/commits')) held.push(() => postMessage.call(this, message));
      else postMessage.call(this, message);
    };
    return () => {
      BroadcastChannel.prototype.postMessage = postMessage;
      for (const post of held) post();
    };
  });
  return () => release.evaluate((run) => run());
}
