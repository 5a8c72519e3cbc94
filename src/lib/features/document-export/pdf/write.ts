import type { Writer } from '../document';
import { downloadEngine } from './download';

export const writePdf: Writer = async (document, options) => {
  await downloadEngine('pdf-export', options);
  const { typeset } = await import('./typeset');
  return typeset(document, options);
};
