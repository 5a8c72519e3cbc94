import { expose, transfer } from 'comlink';
import type { ExportedFile, PreparedDocument } from '../document';
import { writeDocx } from './docx';

async function write(document: PreparedDocument): Promise<ExportedFile> {
  const file = await writeDocx(document);
  return transfer(file, [file.bytes.buffer]);
}

export type DocxWorker = typeof write;

expose(write);
