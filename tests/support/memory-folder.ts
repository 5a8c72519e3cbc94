/** A directory handle over a map of paths to files. */
export function folderOf(disk: Map<string, File>, prefix = '') {
  const fileHandle = (name) => ({
    kind: 'file',
    name,
    getFile: async () => disk.get(prefix + name),
    async createWritable() {
      const parts = [];
      const close = () => void disk.set(prefix + name, new File(parts, name));
      return new WritableStream({ write: (part) => void parts.push(part), close });
    },
  });
  return {
    kind: 'directory',
    queryPermission: async () => 'granted',
    keys: async function* () {
      yield* disk.keys();
    },
    name: prefix.split('/').at(-2),
    getDirectoryHandle: async (name) => folderOf(disk, `${prefix}${name}/`),
    async getFileHandle(name, { create } = {}) {
      if (name.includes('?')) throw new TypeError('Name is not allowed.');
      if (!create && !disk.has(prefix + name)) throw new DOMException('', 'NotFoundError');
      return fileHandle(name);
    },
    values() {
      const inside = [...disk.keys()].filter((path) => path.startsWith(prefix));
      const names = new Set(inside.map((path) => /^[^/]*\/?/.exec(path.slice(prefix.length))[0]));
      return [...names].map((name) =>
        name.endsWith('/') ? folderOf(disk, prefix + name) : fileHandle(name),
      );
    },
  };
}
