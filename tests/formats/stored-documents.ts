/** A fixture of Yjs documents is a folder with a `<name>.base64` file for each. */
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import * as Y from 'yjs';

/** Gives a reader of the fixture's documents. With `WRITE_FORMAT_FIXTURES`, a missing fixture is first written from `make`. */
export async function storedDocuments<Name extends string>(
  folder: string,
  make: () => Promise<Record<Name, Y.Doc>>,
): Promise<(name: Name) => Y.Doc> {
  const fileOf = (name: string) => `${folder}/${name}.base64`;
  if (process.env.WRITE_FORMAT_FIXTURES && !existsSync(folder)) {
    const docs = Object.entries<Y.Doc>(await make());
    mkdirSync(folder);
    for (const [name, doc] of docs)
      writeFileSync(fileOf(name), `${Buffer.from(Y.encodeStateAsUpdate(doc)).toString('base64')}\n`);
  }
  return (name) => {
    const doc = new Y.Doc();
    Y.applyUpdate(doc, Buffer.from(readFileSync(fileOf(name), 'utf8'), 'base64'));
    return doc;
  };
}
