import { languageOf } from '$lib/domain/file-kinds';
import type { ScriptLanguage } from '$lib/sandbox/runtime';

/** Undefined for a file that cannot be run. */
export function scriptLanguageOf(
  file: { path: string; language?: string } | undefined,
): ScriptLanguage | undefined {
  const id = file && languageOf(file).id;
  return id === 'python' || id === 'bash' ? id : undefined;
}
