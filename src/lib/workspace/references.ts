import type { Reference } from '$lib/domain/conversation/events';
import { MAX_SELECTION_LENGTH, type FileSelection } from '$lib/domain/file-places';
import type { WorkspaceFile } from '$lib/domain/files';
import { BYTES_PER_TOKEN, type ModelInfo } from '$lib/domain/models';

const MAX_WHERE_LENGTH = 120;

/**
 * The attachment that carries a selection to the model. Its text takes at most a quarter of the model's context
 * window. There is none for a blank selection, unless that is a whole page, such as one of a scan.
 */
export function referenceTo(
  { id, path, revision }: WorkspaceFile,
  { text, where, page, lines }: FileSelection,
  model?: Pick<ModelInfo, 'contextWindow'>,
): Reference | undefined {
  const isBlank = !text.trim();
  if (isBlank && page === undefined) return undefined;
  const limit = Math.min(MAX_SELECTION_LENGTH, ((model?.contextWindow ?? Infinity) / 4) * BYTES_PER_TOKEN);
  return {
    file: id,
    path,
    size: revision.size,
    text: isBlank ? '' : wholeWords(text, limit),
    selection: {
      where: wholeWords(where, MAX_WHERE_LENGTH),
      ...(page !== undefined && { page }),
      ...(lines && { lines: [...lines] }),
      ...(!isBlank && text.length > limit && { cut: true }),
    },
  };
}

/** The start of a text, up to a limit. It does not end inside a word, since half of a key would escape redaction. */
function wholeWords(text: string, limit: number): string {
  if (text.length <= limit) return text.toWellFormed();
  return text
    .slice(0, limit)
    .replace(/[\w+/=.~-]{1,300}$|[\uD800-\uDBFF]$/, '')
    .toWellFormed();
}
