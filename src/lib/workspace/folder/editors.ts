export const EDITORS = [
  { name: 'VS Code', pattern: 'vscode://file{path}' },
  { name: 'Cursor', pattern: 'cursor://file{path}' },
  { name: 'Zed', pattern: 'zed://file{path}' },
] as const;

/** How to open a linked folder's files in the user's editor. */
export interface Editor {
  /** Where the folder is on disk, as the user gave it. */
  location: string;
  pattern: string;
}

export function patternProblem(pattern: string): string | undefined {
  if (!/^[a-z][a-z\d+.-]+:.*\{path\}/i.test(pattern))
    return 'Give an address with {path} in it, such as idea://open?file={path}.';
  if (/^(javascript|data|blob|file):/i.test(pattern)) return "Use your editor's own scheme.";
}

export function locationProblem(location: string): string | undefined {
  if (!/^(\/|[a-z]:[\\/]|\\\\)/i.test(location))
    return 'Give the full path, such as /home/me/site or C:\\Users\\me\\site.';
}

export function editorUrl({ pattern, location }: Editor, path: string): string {
  const folder = location.replaceAll('\\', '/').replace(/\/+$/, '');
  const encoded = `${folder}/${path}`.split('/').map(encodeURIComponent).join('/');
  return pattern.replace('{path}', () => encoded.replace(/^([a-z])%3A/i, '/$1:'));
}
