import { ERR_INVALID_PASSWORD, Uint8ArrayWriter, type FileEntry } from '@zip.js/zip.js/lib/zip-core.js';
import type * as z from 'zod';
import type { Bytes } from '$lib/base/bytes';
import { entriesOfZip } from '$lib/base/zip-entries';
import { deriveBackupKey } from './encryption';
import { BACKUP_FORMAT, checkSize, INDEX, MANIFEST } from './layout';
import { Index, Manifest } from './schema';

export class WrongPassphrase extends Error {
  override message = 'That is not this backup’s passphrase.';
}

export function damagedError(what: string): Error {
  return new Error(`This backup is damaged: ${what}.`);
}

export function parse<T>(schema: z.ZodType<T>, value: unknown, entry: string): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  throw damagedError(`${entry} has a wrong value at “${result.error.issues[0]?.path.join('.')}”`);
}

/** A backup file, read an entry at a time. */
export class BackupArchive {
  #salt: string | undefined;
  #password: string | undefined;

  /** Refuses a file that is incomplete, too large or of a newer format. */
  static async open(file: Blob): Promise<BackupArchive> {
    const entries = await entriesOfZip(file);
    if (!entries) throw damagedError('it is cut short, perhaps by an unfinished download');
    const manifest = entries.find(({ filename }) => filename.split('/').at(-1) === MANIFEST);
    const folder = manifest?.filename.slice(0, -MANIFEST.length) ?? '';
    const files = new Map<string, FileEntry>();
    let total = 0;
    for (const entry of entries) {
      checkSize(entry.uncompressedSize, (total += entry.uncompressedSize));
      if (!entry.directory && entry.filename.startsWith(folder))
        files.set(entry.filename.slice(folder.length), entry);
    }
    const archive = new BackupArchive(files);
    const { format, salt } = await archive.#json(MANIFEST, Manifest);
    if (format > BACKUP_FORMAT)
      throw new Error('This backup was made by a newer version of Easel. Update Easel, and try again.');
    archive.#salt = salt;
    return archive;
  }

  private constructor(private readonly files: Map<string, FileEntry>) {}

  get isEncrypted(): boolean {
    return this.#salt !== undefined && this.files.get(INDEX)?.encrypted === true;
  }

  /** Reads the index, and keeps the passphrase for the entries that it names. */
  async unlock(passphrase = ''): Promise<Index> {
    if (this.isEncrypted) this.#password = (await deriveBackupKey(passphrase, this.#salt)).password;
    return this.#json(INDEX, Index);
  }

  async read(name: string): Promise<Bytes> {
    const entry = this.files.get(name);
    if (!entry) throw damagedError(`${name} is missing`);
    const options = { password: this.#password, checkSignature: true, useWebWorkers: false };
    return entry.getData<Bytes>(new Uint8ArrayWriter(), options).catch((error: Error) => {
      if (name === INDEX && error.message === ERR_INVALID_PASSWORD) throw new WrongPassphrase();
      throw damagedError(`${name} cannot be read`);
    });
  }

  async #json<T>(name: string, schema: z.ZodType<T>): Promise<T> {
    const value: unknown = await new Response(await this.read(name)).json().catch(() => {
      throw damagedError(`${name} is not JSON`);
    });
    return parse(schema, value, name);
  }
}
