import { expect, type Page } from '@playwright/test';
import { file } from '../samples/documents';

/** Attaches files to the next message. */
export async function attach(page: Page, ...files) {
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Attach files' }).click();
  await (await chooser).setFiles(files);
}

/** The isolated frame in which a Word document or a presentation is drawn. */
export function frameTitled(page: Page, title: string) {
  return page.getByTitle(title, { exact: true }).contentFrame().locator('iframe').contentFrame();
}

/** Drives the Files drawer. */
export function filesDrawer(page: Page) {
  const drawer = page.getByRole('dialog', { name: 'Files', exact: true });
  const button = (name: string) => drawer.getByRole('button', { name, exact: true });
  const menu = (path: string) => button(`Actions for ${path}`);
  return {
    drawer,
    /** Where a file is shown after `view`. */
    canvas: page.getByRole('region', { name: 'Canvas pane' }),
    button,
    menu,
    async open() {
      if (!(await drawer.isVisible())) await page.getByRole('button', { name: 'Files', exact: true }).click();
    },
    /** A dialog inside the drawer has a Close button too, and stays until what it saves is stored. */
    async close() {
      await expect(drawer.getByRole('dialog')).toHaveCount(0);
      await button('Close').click();
    },
    async upload(contents: Record<string, string | Uint8Array>) {
      const chooser = page.waitForEvent('filechooser');
      await button('Upload').click();
      await (await chooser).setFiles(Object.entries(contents).map(([name, content]) => file(name, content)));
      await expect(menu(Object.keys(contents).at(-1)!)).toBeVisible();
    },
    view: (path: string) => menu(path).locator('xpath=preceding-sibling::button').click(),
    /** Leaves the list of deleted files. */
    back: () => button('All files').click(),
    async choose(path: string, action: string) {
      await menu(path).click();
      await page.getByRole('menuitem', { name: action }).click();
    },
    async rename(path: string, to: string) {
      await this.choose(path, 'Rename');
      await page.getByRole('textbox', { name: 'Path' }).fill(to);
      await page.keyboard.press('Enter');
    },
  };
}

/** Makes the folder picker choose the origin's private file system, whose permission lapses while `sessionStorage.lapsed` is set. */
export async function privateDisk(page: Page) {
  await page.addInitScript(() => {
    if (window !== window.top) return;
    const root = async () =>
      (await navigator.storage.getDirectory()).getDirectoryHandle('site', { create: true });
    Object.assign(window, { showDirectoryPicker: root });
    Object.assign(FileSystemHandle.prototype, {
      queryPermission: async () => (sessionStorage.lapsed ? 'prompt' : 'granted'),
      requestPermission: async () => (sessionStorage.removeItem('lapsed'), 'granted'),
    });
  });

  /** Text writes the file, null deletes it, and undefined reads it. */
  const touch = (path: string, text?: string | null) =>
    page.evaluate(
      async ({ path, text }) => {
        const steps = ['site', ...path.split('/')];
        const name = steps.pop()!;
        let folder = await navigator.storage.getDirectory();
        for (const step of steps) folder = await folder.getDirectoryHandle(step, { create: true });
        if (text === undefined)
          return folder
            .getFileHandle(name)
            .then(async (handle) => (await handle.getFile()).text())
            .catch(() => null);
        if (text === null) await folder.removeEntry(name);
        else
          await new Blob([text])
            .stream()
            .pipeTo(await (await folder.getFileHandle(name, { create: true })).createWritable());
        dispatchEvent(new Event('focus'));
      },
      { path, text },
    );
  return { read: (path: string) => touch(path), write: touch, remove: (path: string) => touch(path, null) };
}
