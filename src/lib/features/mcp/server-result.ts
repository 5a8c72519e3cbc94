import type { CallToolResult, ContentBlock } from '@modelcontextprotocol/client';
import { fromBase64 } from '$lib/base/bytes';
import { parseIfJson } from '$lib/base/json';
import type { ImageRef, ToolOutcome } from '$lib/domain/conversation/events';
import type { Workspace } from '$lib/workspace/files/workspace';
import { preparePicture } from '$lib/workspace/formats/picture';
import type { Session } from '$lib/workspace/session';

const MAX_IMAGES = 8;

/** A server's answer as text and pictures. Other content is saved as a file, so that none is dropped. */
export async function toToolOutcome(
  { content, structuredContent, isError }: CallToolResult,
  label: string,
  session: Session,
): Promise<ToolOutcome> {
  const texts: string[] = [];
  const images: ImageRef[] = [];
  for (const block of content) {
    const image =
      block.type === 'image' && images.length < MAX_IMAGES && (await storeImage(block.data, session));
    if (image) images.push(image);
    else texts.push(await blockToText(block, session.workspace));
  }
  // Servers repeat a structured result as text, for clients that do not know the kind.
  const structured = structuredContent === undefined ? undefined : JSON.stringify(structuredContent, null, 2);
  const parts = [
    ...texts.filter((text) => JSON.stringify(parseIfJson(text), null, 2) !== structured),
    structured,
  ];
  return {
    title: isError ? `${label} · failed` : label,
    output: parts.filter(Boolean).join('\n\n') || (images.length > 0 ? '(A picture)' : '(No output)'),
    failed: isError,
    images,
  };
}

/** The picture is re-encoded, since a provider refuses the whole conversation over one that is too large or damaged. */
async function storeImage(base64: string, session: Session): Promise<ImageRef | undefined> {
  const picture = await preparePicture('result.png', fromBase64(base64)).catch(() => undefined);
  return picture && { hash: await session.putBlob(picture.bytes), mediaType: picture.mediaType };
}

async function blockToText(block: ContentBlock, workspace: Workspace): Promise<string> {
  if (block.type === 'text') return block.text;
  if (block.type === 'resource_link')
    return [block.name, block.uri, block.description].filter(Boolean).join(' · ');
  if (block.type !== 'resource') return saveAsFile(block.data, block.mimeType, workspace);
  const { resource } = block;
  const content =
    'text' in resource ? resource.text : await saveAsFile(resource.blob, resource.mimeType, workspace);
  return `${resource.uri}\n${content}`;
}

async function saveAsFile(
  base64: string,
  mediaType: string | undefined,
  workspace: Workspace,
): Promise<string> {
  const extension = /\/([a-z0-9]{1,4})(?![\w.-])/.exec(mediaType ?? '')?.[1] ?? 'bin';
  const path = workspace.freePath(`results/download.${extension}`);
  await workspace.write(path, fromBase64(base64), { author: 'agent', origin: 'download' });
  return `[Content of type ${mediaType ?? 'unknown'}, saved as ${path}]`;
}
