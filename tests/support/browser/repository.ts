/** Opens repositories, folders and zips in the built app. */
import { expect, type Locator, type Page } from '@playwright/test';

interface Options {
  ref?: string;
  /** It is typed into the dialog, which saves it for the host. */
  token?: string;
  place?: 'Conversation' | 'Project';
}

/** The bar above the files, with the name, the branch and the buttons. It is in the Files drawer. */
export function repositoryBar(page: Page): Locator {
  return page.getByRole('region', { name: 'Repository', exact: true });
}

/** Shows the dialog from the welcome screen of a new conversation. */
export async function showOpenDialog(page: Page): Promise<Locator> {
  await page.goto('./#/');
  await page.getByRole('button', { name: 'Open a repository' }).click();
  const dialog = page.getByRole('dialog', { name: /^Open / });
  await expect(dialog).toBeVisible();
  return dialog;
}

/** Confirms the dialog, and waits for the files. On a wide screen, a conversation then has the Files drawer open. */
async function confirm(dialog: Locator, { place }: Options): Promise<void> {
  if (place) await dialog.getByRole('radio', { name: place }).click();
  await dialog.getByRole('button', { name: 'Open', exact: true }).click();
  await expect(dialog).toBeHidden({ timeout: 60_000 });
}

/** `address` is owner/name or an address on a saved host. With `addServer`, it is on a Gitea server that is not saved yet. */
export async function openRepository(
  page: Page,
  address: string,
  options: Options & { addServer?: boolean } = {},
): Promise<void> {
  const dialog = await showOpenDialog(page);
  await dialog.getByRole('textbox', { name: 'Repository' }).fill(address);
  if (options.addServer) await dialog.getByRole('button', { name: 'Add as a Gitea server' }).click();
  if (options.ref) await dialog.getByLabel('Branch, tag or commit').fill(options.ref);
  if (options.token) {
    await dialog.getByRole('button', { name: 'Add a token' }).click();
    await dialog.getByLabel('Token', { exact: true }).fill(options.token);
  }
  await confirm(dialog, options);
}

/** Gives the dialog the path of a folder, or a zip's bytes. */
export async function chooseSource(dialog: Locator, source: string | Uint8Array, name = 'demo.zip') {
  const isFolder = typeof source === 'string';
  const choosing = dialog.page().waitForEvent('filechooser');
  await dialog.getByRole('button', { name: isFolder ? 'Choose a folder' : 'Choose a zip' }).click();
  const chooser = await choosing;
  await chooser.setFiles(
    isFolder ? source : { name, mimeType: 'application/zip', buffer: Buffer.from(source) },
  );
}

/** Opens a folder on disk or a zip's bytes, which gives a checkout with no host. */
export async function openFolder(
  page: Page,
  source: string | Uint8Array,
  options: Options = {},
): Promise<void> {
  const dialog = await showOpenDialog(page);
  await chooseSource(dialog, source);
  await expect(dialog.getByText('Easel copies')).toBeVisible({ timeout: 60_000 });
  await confirm(dialog, options);
}

/** Drops real files or folders on the middle of an element, as from a file manager. It needs Chromium. */
export async function dropFromDisk(target: Locator, ...files: string[]): Promise<void> {
  const page = target.page();
  const { x, y, width, height } = (await target.boundingBox())!;
  const client = await page.context().newCDPSession(page);
  const drag = { x: x + width / 2, y: y + height / 2, data: { items: [], files, dragOperationsMask: 1 } };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
    await client.send('Input.dispatchDragEvent', { type, ...drag });
}

/** Makes a test server the GitHub that owner/name means. */
export async function saveGitHub(page: Page, address: string, token = ''): Promise<void> {
  await page.goto('./#/settings/github');
  await page.getByLabel('API address').fill(address);
  await page.getByLabel('Token (optional)').fill(token);
  await page.getByRole('button', { name: 'Save', exact: true }).click();
  await expect(page.getByText(/^Saved, with/)).toBeVisible();
}
