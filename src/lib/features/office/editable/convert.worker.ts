import { expose } from 'comlink';
import type { Bytes } from '$lib/base/bytes';
import { checkFileSize } from '$lib/domain/files';
import { packBlob } from '$lib/store/blobs';
import type { PackedFile } from '$lib/workspace/files/add-folder';
import { convertDocx, type ConvertedDocument } from './convert';

export type PackedDocument = Omit<ConvertedDocument, 'pictures'> & { pictures: PackedFile[] };

async function convert(docx: Bytes, pictureFolder: string): Promise<PackedDocument> {
  const converted = await convertDocx(docx, pictureFolder);
  const pictures = converted.pictures.map(async ({ name, bytes }) => {
    checkFileSize('A picture in it', bytes.length);
    return { path: name, size: bytes.length, binary: true, blob: await packBlob(bytes) };
  });
  return { ...converted, pictures: await Promise.all(pictures) };
}

export type ConvertWorker = typeof convert;

expose(convert);
