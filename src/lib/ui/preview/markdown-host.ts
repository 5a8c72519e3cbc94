import { mediaTypeOf } from '$lib/domain/file-kinds';
import type { FilePlace } from '$lib/domain/file-places';
import { linkedPath } from '$lib/domain/links';
import type { ReadFile } from '$lib/sandbox/preview/page';
import type { MarkdownHost } from '../markdown/host';

/** The workspace path of the file that a link names in the Markdown file at the path `from`. */
export function resolveLink(link: string, from: string): string {
  return linkedPath(link.split('/').map(encodeURIComponent).join('/'), from) ?? link;
}

/** Resolves the links and images of the Markdown file at the path `from`. For a reply, `from` is ''. */
export function markdownHost(
  from: string,
  read: ReadFile,
  open: (path: string, place?: FilePlace) => void,
): MarkdownHost {
  return {
    async readFile(link) {
      const bytes = await read(resolveLink(link, from));
      return bytes && new Blob([bytes], { type: mediaTypeOf(link) });
    },
    openFile: (link, place) => open(resolveLink(link, from), place),
  };
}
