import type { ModelServer } from '../servers/model-server';
import { expect, type Easel } from './easel';

/** Has the agent open a canvas with this content. */
export async function openCanvas(
  easel: Easel,
  model: ModelServer,
  filename: string,
  content: string,
): Promise<void> {
  model.reply({ toolCalls: [{ name: 'open_canvas', arguments: { filename, content } }] }, 'Done.');
  await easel.ask(`Write ${filename}`);
  await expect(easel.button(`${filename}, Canvas history`)).toBeVisible();
}

/** The text of the open canvas, as Download gives it. */
export async function downloadedText(easel: Easel): Promise<string> {
  const download = easel.page.waitForEvent('download');
  await easel.button('Download').click();
  const chunks = await (await (await download).createReadStream()).toArray();
  await easel.editor.focus();
  return Buffer.concat(chunks).toString();
}
