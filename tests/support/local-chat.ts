import { expect, type Easel } from './browser/easel';
import { MODEL, startModelServer } from './servers/model-server';

/** Leaves the connected model to the Coder, and starts a conversation on Ollama with the Coder in its team. */
export async function startLocalTeam(easel: Easel) {
  const { page } = easel;
  await page.goto('./#/settings/profiles');
  await easel.button(/Edit Coder/).click();
  await easel.button(/^Model/).click();
  await page.getByRole('listbox').getByRole('option').first().click();
  await easel.button('Save').click();

  const ollama = await startModelServer({ preset: 'ollama' });
  await page.goto(`./#/connect?preset=ollama&baseUrl=${encodeURIComponent(ollama.url)}&model=${MODEL}`);
  await easel.button('Connect').click();
  await expect(easel.composer).toBeVisible();
  await easel.menu('Team');
  await page.getByRole('checkbox', { name: 'Coder' }).check();
  await easel.button('Done').click();
  return ollama;
}
