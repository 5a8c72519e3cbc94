import type { Attachment } from '$lib/domain/conversation/events';
import type { ModelInfo } from '$lib/domain/models';

/**
 * What the model cannot be given of a sent message's files, by file id. A model that has no vision may have been chosen
 * since, or have shown that only by refusing this message.
 */
export function sentWarnings(attachments: Attachment[], model: ModelInfo | undefined): Map<string, string> {
  const warnings = new Map<string, string>();
  for (const { file, path, image, warning } of attachments) {
    if (warning) warnings.set(file, warning);
    else if (image && model?.vision === false && !warnings.has(file))
      warnings.set(file, `${model.name ?? model.id} cannot see pictures, so it gets no picture of ${path}.`);
  }
  return warnings;
}
