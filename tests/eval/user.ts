import { readFile } from 'node:fs/promises';
import { Easel, expect } from '../support/browser/easel';
import { attach, filesDrawer } from '../support/browser/files';
import { file } from '../support/samples/documents';

/** How long the model may work on one message. A small model on a CPU takes minutes for a step. */
const WORK = { timeout: 5 * 60_000 };

/** The person who gives a job to the agent, and then looks at what came of it. */
export class User extends Easel {
  readonly #files = filesDrawer(this.page);

  override async idle(): Promise<void> {
    const transcript = this.page.getByRole('region', { name: 'Transcript' });
    const deny = this.button('Deny');
    // No job needs anything that must be approved.
    await expect(async () => {
      if (await deny.isVisible()) await deny.click();
      expect(await transcript.getAttribute('aria-busy')).toBe('false');
    }).toPass(WORK);
  }

  async upload(contents: Record<string, string | Uint8Array>): Promise<void> {
    await this.#files.open();
    await this.#files.upload(contents);
    await this.#files.close();
  }

  async attach(name: string, content: string): Promise<void> {
    await attach(this.page, file(name, content));
    await expect(this.page.getByText(name).first()).toBeVisible();
  }

  async openCanvas(name: string, content: string): Promise<void> {
    await this.#files.open();
    await this.#files.upload({ [name]: content });
    await this.#files.choose(name, 'Open in canvas');
    await expect(this.editor).toBeVisible();
  }

  async useAction(label: string): Promise<void> {
    await this.button(label).click();
    await expect(this.messages).toHaveCount(1);
    await this.idle();
  }

  /** Waits for the agent to propose a commit, and pushes it to a new branch. */
  async commitProposal(branch: string): Promise<void> {
    const review = this.button('Review and commit');
    const ended = this.page.locator('[aria-label="Transcript"][aria-busy="false"]', { has: this.replies });
    await expect(review.or(ended)).toBeVisible(WORK);
    await expect(review, 'The agent proposes a commit').toBeVisible({ timeout: 10_000 });
    await review.click();
    const dialog = this.page.getByRole('dialog', { name: 'Commit', exact: true });
    await dialog.getByLabel('Branch', { exact: true }).fill(branch);
    await dialog.getByRole('button', { name: 'Commit', exact: true }).click();
    await this.button('Not now').click();
    await this.idle();
  }

  async fileNames(): Promise<string[]> {
    await this.#files.open();
    await expect(this.#files.button('Upload')).toBeVisible();
    const menus = this.#files.drawer.getByRole('button', { name: /^Actions for / });
    // The rows are drawn after the drawer, and their menus after them.
    const [count = 0] = /\d+(?= files? ·)/.exec(await this.#files.drawer.innerText()) ?? [];
    await expect(menus).toHaveCount(Number(count));
    const labels = await Promise.all((await menus.all()).map((menu) => menu.getAttribute('aria-label')));
    await this.#files.close();
    return labels.map((label) => label!.replace('Actions for ', ''));
  }

  /** A file's exact content. */
  async read(path: string): Promise<string> {
    await this.#files.open();
    await expect(this.#files.drawer).toBeVisible();
    await expect(this.#files.menu(path), `There is a file ${path}`).toBeVisible({ timeout: 10_000 });
    const download = this.page.waitForEvent('download');
    await this.#files.choose(path, 'Download');
    const text = await readFile(await (await download).path(), 'utf8');
    await this.#files.close();
    return text;
  }

  /** What the script in the canvas prints. */
  async runCanvas(): Promise<string> {
    await expect(this.button('Run'), 'The canvas holds a script').toBeVisible({ timeout: 10_000 });
    await this.button('Run').click();
    await expect(this.console).toContainText('Exit status');
    return this.console.innerText();
  }

  /** The agent's last words, without the lines of its tool calls. */
  async answer(): Promise<string> {
    const texts = await this.replies.last().locator('.markdown').allInnerTexts();
    const answer = texts.at(-1) ?? '';
    expect(answer, 'The reply is no copy of what the model was sent').not.toMatch(
      /<\/?context>|\[Called |revision \d+, /,
    );
    return answer;
  }
}
