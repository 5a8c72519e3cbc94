/* Convert…, which writes the open file's data to a new file in another format. */

import { signatureOf } from '$lib/base/bytes';
import { messageOf } from '$lib/base/errors';
import { fileKindOf, LANGUAGES } from '$lib/domain/file-kinds';
import type { WorkspaceFile } from '$lib/domain/files';
import { baseName, withoutExtension } from '$lib/domain/paths';
import type { OpenFile } from '$lib/ui/canvas/open-file.svelte';
import { showDialog } from '$lib/ui/kit/overlays/show-dialog';
import { toast } from '$lib/ui/kit/toast';
import type { MenuItem } from '$lib/ui/kit/types';
import type { Workspace } from '$lib/workspace/files/workspace';
import { isDataFormat } from '$lib/workspace/formats/data/codecs';
import type { ConversionRequest, FileFormat } from '$lib/workspace/formats/data/convert-file';
import { startConverter } from '$lib/workspace/formats/data/converter';
import { siblingPath } from '../message';
import ChooseSheetDialog from './ChooseSheetDialog.svelte';
import ConversionNotesDialog from './ConversionNotesDialog.svelte';
import ConvertingDialog from './ConvertingDialog.svelte';

interface Format {
  id: FileFormat;
  name: string;
}

type Input = Pick<ConversionRequest, 'content' | 'range'>;

const FORMATS: Format[] = [
  ...LANGUAGES.flatMap(({ id, name }) => (isDataFormat(id) ? { id, name } : [])),
  { id: 'xlsx', name: 'Excel' },
];

/** A conversion that ends sooner shows no dialog. */
const DIALOG_DELAY_MS = 400;
const MAX_NOTES_IN_TOAST = 2;

/** A workbook that is locked, or in an old format, is no zip. If that cannot be checked, the conversion will say why. */
export async function canBeRead({ volume }: Workspace, file: WorkspaceFile): Promise<boolean> {
  if (fileKindOf(file)?.id !== 'xlsx') return true;
  try {
    const reader = (await volume.store.blobs.stream(file.revision.hash)).getReader();
    const { value } = await reader.read();
    await reader.cancel();
    return !!value && signatureOf(value).startsWith('PK');
  } catch {
    return true;
  }
}

/** The formats that the file can be converted to. `input` is called once one is chosen. */
export function conversionChoices(open: OpenFile, input: () => Input | Promise<Input>): MenuItem[] {
  const from = FORMATS.find(({ id }) => id === fileKindOf(open.file)?.id);
  if (!from) return [];
  return FORMATS.filter((to) => to !== from).map((to) => ({
    label: to.name,
    onselect: async () => convertTo(open, await input(), from, to),
  }));
}

async function convertTo(open: OpenFile, { content, range }: Input, from: Format, to: Format): Promise<void> {
  const { path } = open.file;
  const { session } = open.view;
  const cancel = new AbortController();
  // Leaving the conversation closes the workspace that the new file is for.
  window.addEventListener('hashchange', () => cancel.abort(), { signal: cancel.signal });
  const converter = startConverter(cancel.signal);

  function showWhile<T>(work: Promise<T>): Promise<T> {
    const title = `Converting ${baseName(path)} to ${to.name}`;
    const show = async (): Promise<void> => {
      if (!(await showDialog(ConvertingDialog, { title, work }))) cancel.abort();
    };
    const timer = setTimeout(() => void show(), DIALOG_DELAY_MS);
    return work.finally(() => clearTimeout(timer));
  }

  try {
    const request: ConversionRequest = { content, range, from: from.id, to: to.id };
    request.name = withoutExtension(baseName(path));
    let subject = range ? 'the selection' : path;
    let newPath = siblingPath(path, to.id);
    if (from.id === 'xlsx' && typeof content !== 'string') {
      const sheets = await showWhile(converter.call((worker) => worker.listSheets(content)));
      const sheet =
        sheets.length > 1
          ? await showDialog(ChooseSheetDialog, { sheets, allowAll: to.id !== 'csv' })
          : 'all';
      if (sheet === undefined) return;
      if (sheet !== 'all') {
        const name = sheets[sheet]?.name ?? '';
        request.sheet = sheet;
        subject = `the sheet "${name}"`;
        newPath = `${withoutExtension(path)}-${name.replace(/[^\p{L}\p{M}\p{N}]+/gu, '-')}.${to.id}`;
      }
    }
    const converted = await showWhile(converter.call((worker) => worker.convertFile(request)));
    await session.newCanvas(newPath, converted.content);
    report(`Converted ${subject} to ${to.name}.`, converted.notes);
  } catch (cause) {
    if (!cancel.signal.aborted) throw new Error(`${path} was not converted. ${messageOf(cause)}`, { cause });
  } finally {
    converter.terminate();
    cancel.abort();
  }
}

function report(headline: string, notes: string[]): void {
  if (notes.length <= MAX_NOTES_IN_TOAST) return toast([headline, ...notes].join(' '));
  const onselect = (): Promise<unknown> => showDialog(ConversionNotesDialog, { headline, notes });
  toast(`${headline} There are ${notes.length} notes on it.`, { action: { label: 'Show notes', onselect } });
}
