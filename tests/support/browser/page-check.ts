/** Has a scripted agent write pages and check them. */
import { call, type ChatRequest, type ModelServer } from '../servers/model-server';
import { expect, test as base, type Easel } from './easel';

export interface Checked {
  /** What the model is told. */
  text: string;
  screenshot?: Buffer;
}

export const click = (target: string) => ({ action: 'click', target });
export const fill = (target: string, value: string) => ({ action: 'fill', target, value });
export const press = (value: string) => ({ action: 'press', value });

export const writes = (files: Record<string, string>) =>
  Object.entries(files).map(([path, content]) => ({ name: 'write_file', arguments: { path, content } }));

/** The result of the last tool call in a request. */
export function resultIn({ messages }: ChatRequest): Checked {
  const at = messages.findLastIndex(({ role }) => role === 'tool');
  const picture = /base64,([^"]+)/.exec(JSON.stringify(messages.slice(at)))?.[1];
  return { text: messages[at].content, screenshot: picture ? Buffer.from(picture, 'base64') : undefined };
}

export class Agent {
  constructor(
    private readonly easel: Easel,
    private readonly model: ModelServer,
    /** Whether the browser seals no frames, so that each check has to be approved. */
    private readonly approves = false,
  ) {}

  async write(files: Record<string, string>): Promise<void> {
    this.model.reply({ toolCalls: writes(files) }, 'Written.');
    await this.easel.ask('Write it.');
  }

  /** Resolves once the agent has the result, and has answered. */
  async check(path: string, actions?: unknown, width?: number): Promise<Checked> {
    const result = new Promise<Checked>((resolve) =>
      this.model.reply(call('check_page', { path, actions, width }), (request) => {
        resolve(resultIn(request));
        return 'Checked.';
      }),
    );
    await this.easel.send('Check it.');
    if (this.approves) await this.easel.button('Approve').click();
    await result;
    await this.easel.idle();
    return result;
  }
}

export const test = base.extend<{ agent: Agent }>({
  agent: async ({ easel, model, pageErrors, browserName, staticHost }, use) => {
    await use(new Agent(easel, model, staticHost || browserName !== 'chromium'));
    // Pages fail on purpose here. What fails in the app has a stack that names its own files.
    expect(pageErrors.splice(0).filter((error) => error.includes('/_app/'))).toEqual([]);
  },
});

export { expect };
