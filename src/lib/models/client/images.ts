import { fromBase64, pictureFormatOf, signatureOf } from '$lib/base/bytes';
import type { Connection, Usage } from '$lib/domain/models';
import { endpointOf } from '../http/endpoint';
import { fetchJson } from '../http/exchange';
import { ModelError, type ModelImage } from '../model';
import { reportedCost, type ReportedCost } from '../usage';

export interface GeneratedImage extends ModelImage {
  extension: string;
  usage?: Usage;
}

interface Reply {
  data?: { b64_json?: string; media_type?: string }[];
  usage?: { input_tokens?: number; output_tokens?: number } & ReportedCost;
}

const SVG = { start: /^\s*<(\?xml|svg)/, mediaType: 'image/svg+xml', extension: 'svg' };
const LIST_PATHS: Record<string, string> = { openrouter: 'images/models', xai: 'image-generation-models' };
const TIMEOUT_SECONDS = 300;

export async function generateImage(
  connection: Connection,
  key: string | undefined,
  model: string,
  prompt: string,
  signal: AbortSignal,
): Promise<GeneratedImage> {
  const endpoint = endpointOf(connection, key);
  const router = endpoint.preset.dialect?.router;
  // These always answer in base64, and OpenAI's models reject being asked to.
  const format = router || model.startsWith('gpt-image') ? undefined : 'b64_json';
  const { data, usage } = await fetchJson<Reply>(endpoint, router ? 'images' : 'images/generations', signal, {
    body: { model, prompt, n: 1, response_format: format },
    timeoutSeconds: TIMEOUT_SECONDS,
  });
  const bytes = fromBase64(data?.[0]?.b64_json ?? '');
  // Providers seldom say which format they drew.
  const drawn = SVG.start.test(signatureOf(bytes)) ? SVG : pictureFormatOf(bytes);
  if (!drawn) {
    throw new ModelError(
      'other',
      `${connection.name} sent no picture. Reword the prompt, or choose another image model in Settings.`,
    );
  }
  return {
    mediaType: drawn.mediaType,
    extension: drawn.extension,
    bytes,
    usage: usage && {
      input: usage.input_tokens ?? 0,
      output: usage.output_tokens ?? 0,
      cost: reportedCost(usage),
    },
  };
}

/** Image models to suggest: those that the provider lists, else those that its preset knows. */
export async function listImageModels(
  connection: Connection,
  key: string | undefined,
  signal: AbortSignal,
): Promise<string[]> {
  const endpoint = endpointOf(connection, key);
  const path = LIST_PATHS[connection.preset];
  type List = Partial<Record<'data' | 'models', { id: string }[]>>;
  const list = path ? await fetchJson<List>(endpoint, path, signal).catch(() => undefined) : undefined;
  return (list?.data ?? list?.models)?.map(({ id }) => id) ?? endpoint.preset.imageModels ?? [];
}
