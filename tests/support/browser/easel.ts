/** Browser tests start here: `model` is a scripted server, and `easel` is the app, open and connected to it. */
import type { Locator, Page } from '@playwright/test';
import { test as base, expect } from '../fixtures';
import { MODEL, startModelServer, type ModelServer } from '../servers/model-server';

export class Easel {
  readonly composer: Locator;
  readonly messages: Locator;
  readonly replies: Locator;
  readonly sidebar: Locator;
  readonly editor: Locator;
  readonly console: Locator;

  constructor(readonly page: Page) {
    this.composer = page.getByRole('textbox', { name: 'Message', exact: true });
    this.messages = page.locator('article[data-role="user"]');
    this.replies = page.locator('article[data-role="assistant"]');
    this.sidebar = page.getByRole('navigation', { name: 'Conversations' });
    this.editor = page.getByRole('textbox', { name: 'Canvas', exact: true });
    this.console = page.getByRole('log', { name: 'Console' });
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole('button', { name, exact: true });
  }

  async connect(server: ModelServer): Promise<void> {
    await this.page.goto(`./#/connect?baseUrl=${encodeURIComponent(server.url)}&model=${MODEL}`);
    await this.button('Connect').click();
    await expect(this.composer).toBeVisible();
  }

  async send(text: string): Promise<void> {
    await this.composer.fill(text);
    await this.composer.press('Enter');
  }

  /** Sends a message and waits until the run has ended. */
  async ask(text: string): Promise<void> {
    await this.send(text);
    await expect(this.composer).toHaveValue('');
    await this.idle();
  }

  /** Waits until the conversation has no run and nothing queued. */
  async idle(): Promise<void> {
    await expect(this.page.getByRole('region', { name: 'Transcript' })).toHaveAttribute('aria-busy', 'false');
  }

  async saved(): Promise<void> {
    await expect(this.page.getByRole('status').filter({ hasText: /^\s*Saved\s*$/ })).toBeAttached();
  }

  /** Chooses an item of the Conversation menu. */
  async menu(item: string): Promise<void> {
    await this.button('Conversation menu').click();
    await this.page.getByRole('menuitem', { name: item }).click();
  }

  async deleteConversation(): Promise<void> {
    await this.menu('Delete');
    await this.page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  }

  /** The same address in another tab. A click in the tab behind it takes two seconds, unless that is brought to the front. */
  async newTab(): Promise<Easel> {
    const page = await this.page.context().newPage();
    await page.goto(this.page.url());
    return new Easel(page);
  }
}

export const test = base.extend<{ model: ModelServer; easel: Easel }>({
  model: async ({}, use) => {
    const server = await startModelServer();
    await use(server);
    await server.close();
  },
  easel: async ({ page, model }, use) => {
    const easel = new Easel(page);
    await easel.connect(model);
    await use(easel);
  },
});

export { expect };
