/** Lets the agent generate a picture with the image model chosen in Settings, and saves it in the workspace. */
import * as z from 'zod';
import { requireConsent } from '$lib/agent/model-calls/model-consent';
import { blockingLimit, recordSpend } from '$lib/agent/model-calls/spend';
import { estimateTokens, TOKENS_PER_IMAGE } from '$lib/agent/tokens';
import { defineTool } from '$lib/agent/tool';
import { baseName, PROJECT_FOLDER } from '$lib/domain/paths';

const ACTIVITY = 'Generating an image';
const WORDS_IN_NAME = 5;
const MAX_NAME_LENGTH = 60;

/** A file name without an extension, which depends on the format that the provider returns. */
function stemOf(prompt: string, filename = ''): string {
  const given = baseName(filename).replace(/\.(png|jpe?g|webp|gif|svg)$/i, '');
  const words = (given || prompt.toLowerCase()).match(/[\p{L}\p{M}\p{N}_-]+/gu) ?? ['image'];
  return [...(given ? words : words.slice(0, WORDS_IN_NAME)).join('-')].slice(0, MAX_NAME_LENGTH).join('');
}

export const generateImage = defineTool({
  name: 'generate_image',
  group: 'images',
  description: 'Draw a picture, which is saved and shown to the user.',
  input: { prompt: z.string().min(1), filename: z.string().optional() },
  offered: ({ services }) => Boolean(services.settings.preferences.value.imageModel),
  activity: () => ACTIVITY,
  risk: ({ prompt }) => ({ reasons: [], detail: prompt }),
  async run({ prompt, filename }, run) {
    const { services, session, signal } = run;
    const { settings, connections } = services;
    const { conversation, workspace } = session;
    const ref = settings.preferences.value.imageModel;
    const connection = ref && settings.connections.get(ref.connection);
    if (!connection)
      throw new Error('No image model is chosen. The user can choose one in Settings, under Models.');

    const limit = await blockingLimit({ services, session }, ref);
    if (limit) throw new Error(`${limit} No picture was drawn.`);
    await requireConsent(run, ref, { label: 'A picture', text: prompt });
    run.show({ activity: ACTIVITY });
    const images = await import('$lib/models/client/images');
    const key = await connections.keyOf(connection);
    const { bytes, mediaType, extension, usage } = await images.generateImage(
      connection,
      key,
      ref.model,
      prompt,
      signal,
    );
    const estimate = { input: estimateTokens(prompt), output: TOKENS_PER_IMAGE, estimated: true };
    await recordSpend({ services, session }, 'image', ref, usage ?? estimate);

    const folder = `${conversation.meta.value.project ? PROJECT_FOLDER : ''}images`;
    const path = workspace.freePath(`${folder}/${stemOf(prompt, filename)}.${extension}`);
    const { change } = await workspace.write(path, bytes, { author: 'agent', origin: 'picture' });
    return {
      title: `Saved the image as ${change.path}`,
      output: `Saved ${change.path}. The user sees it in the chat.`,
      images: [{ hash: await session.putBlob(bytes), mediaType }],
      changes: [change],
      seen: [{ id: change.id, path: change.path, hash: change.hash }],
    };
  },
});
