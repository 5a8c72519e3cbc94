/** Provides `window.storage`, where models that learnt on Claude's artifacts keep a page's data. It uses `localStorage`. */
export function provideArtifactStorage(): void {
  // Nobody else sees a page's data here, so shared keys are only kept apart from personal ones.
  const scope = (shared: boolean): string => (shared ? 'storage:shared:' : 'storage:own:');

  const storage = {
    async get(key: string, shared = false) {
      const value = localStorage.getItem(scope(shared) + key);
      return value === null ? null : { key, value, shared };
    },
    async set(key: string, value: string, shared = false) {
      localStorage.setItem(scope(shared) + key, value);
      return { key, value, shared };
    },
    async delete(key: string, shared = false) {
      localStorage.removeItem(scope(shared) + key);
      return { key, deleted: true, shared };
    },
    async list(prefix = '', shared = false) {
      const keys = Object.keys(localStorage)
        .filter((key) => key.startsWith(scope(shared) + prefix))
        .map((key) => key.slice(scope(shared).length));
      return { keys, prefix, shared };
    },
  };
  Object.assign(window, { storage });
}
