/** What the user is asked before a page runs in a frame that the browser cannot seal. */
import type { Risk } from '$lib/domain/run';
import { fileKindOf } from '$lib/domain/file-kinds';
import type { Page } from '$lib/sandbox/preview/build/build-page';
import type { Site } from './site';

const UNSEALED = [
  'This browser cannot fully cut a page off from the network.',
  'Easel blocks its requests, but hostile code could get around that and send out any file of this workspace, or what the page has stored.',
];

/** Shows the page's source, and that of the scripts and styles which it embeds. */
export async function riskOf(
  site: Site,
  { path, files }: Page,
  sealed: boolean,
): Promise<Risk & { label: string }> {
  const sources = files.filter((file) => file !== path && fileKindOf({ path: file })?.category === 'code');
  const texts = await Promise.all(
    [path, ...sources].map(
      async (file) => (sources.length > 0 ? `──── ${file} ────\n` : '') + (await site.text(file)),
    ),
  );
  return {
    label: `Checking ${path}`,
    reasons: sealed ? [] : UNSEALED,
    detail: texts.join('\n\n'),
    language: fileKindOf({ path })?.id,
  };
}
