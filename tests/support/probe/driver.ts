import { expect, type BrowserContext, type Page } from '@playwright/test';

export interface Driver {
  /** Earlier tabs stay open. */
  openTab(address: string): Promise<void>;
  /** Runs a function in the newest tab. */
  evaluate<T, R>(script: (argument: T) => R, argument?: T): Promise<Awaited<R>>;
}

/** Works the app from inside its page, which is all that the engines' drivers have in common. */
export function drive({ evaluate }: Driver) {
  const soon = <T>(read: () => Promise<T>, message: string, soft = false) =>
    expect.configure({ soft }).poll(read, { message, intervals: [50] });
  const click = (name: string) => {
    const buttons = [
      ...document.querySelectorAll<HTMLElement>('dialog[open] button'),
      ...document.querySelectorAll('button'),
    ];
    const button = buttons.find((each) => (each.ariaLabel ?? each.textContent).trim().startsWith(name));
    button?.click();
    return Boolean(button);
  };
  const press = (name: string) => soon(() => evaluate(click, name), `the button ${name}`).toBe(true);
  return {
    press,
    /** Opens a file from the Files drawer, which closes each time in a narrow window. */
    async view(name: string) {
      if (!(await evaluate(() => !!document.querySelector('dialog[open]')))) await press('Files');
      await press(name);
    },
    async send(text: string) {
      const type = (value: string) => {
        const composer = document.querySelector<HTMLTextAreaElement>('textarea[aria-label=Message]');
        if (composer) Object.assign(composer, { value }).dispatchEvent(new Event('input', { bubbles: true }));
        return Boolean(composer);
      };
      await soon(() => evaluate(type, text), 'the composer').toBe(true);
      await press('Send');
    },
    // The probe goes on if this fails, so that it still tells what was heard.
    sees: (text: string) =>
      soon(() => evaluate(() => document.body.innerText.replace(/\s+/g, ' ')), text, true).toContain(text),
    async upload(files: Record<string, string>) {
      await evaluate((contents) => {
        HTMLInputElement.prototype.click = function () {
          const chosen = new DataTransfer();
          for (const [name, text] of Object.entries(contents)) chosen.items.add(new File([text], name));
          this.files = chosen.files;
          setTimeout(() => this.dispatchEvent(new Event('change')));
        };
      }, files);
      await press('Files');
      await press('Upload');
      await this.sees(`${Object.keys(files).length} files`);
    },
  };
}

export function playwrightDriver(context: BrowserContext): Driver {
  let page: Page;
  return {
    async openTab(address) {
      page = await context.newPage();
      await page.goto(address);
    },
    evaluate: (script, argument) => page.evaluate(script, argument),
  };
}
