import { Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } from '@zip.js/zip.js/lib/zip-core.js';

export async function zipOf(files: Record<string, string | Uint8Array>) {
  const zip = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false });
  for (const [path, content] of Object.entries(files))
    await zip.add(path, new Uint8ArrayReader(new Uint8Array(Buffer.from(content))));
  return zip.close();
}

/** Sets the unpacked size that the zip declares for every entry. */
export function declaringSize(zip: Uint8Array, size: number): Uint8Array<ArrayBuffer> {
  const buffer = Buffer.from(zip);
  for (let at = buffer.indexOf('PK\x01\x02'); at >= 0; at = buffer.indexOf('PK\x01\x02', at + 1))
    buffer.writeUInt32LE(size, at + 24);
  return new Uint8Array(buffer);
}
