import { mediaTypeOf } from '$lib/domain/file-kinds';
import type { FilePlace } from '$lib/domain/file-places';
import { linkedPath } from '$lib/domain/links';
import type { ReadFile } from '$lib/sandbox/preview/page';
import type { MarkdownHost } from '../markdown/host';

/** Resolves the links and images of the Markdown file at the path `from`. For a reply, `from` is ''. */
export function markdownHost(
  from: string,
  read: ReadFile,
  open: (path: string, place?: FilePlace) => void,
): MarkdownHost {
  const resolve = (link: string): string =>
    linkedPath(link.split('/').map(encodeURIComponent).join('/'), from) ?? link;
  return {
    async readFile(link) {
      const bytes = await read(resolve(link));
      return bytes && new Blob([bytes], { type: mediaTypeOf(link) });
    },
    openFile: (link, place) => open(resolve(link), place),
  };
}
