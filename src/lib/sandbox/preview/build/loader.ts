import { scriptJson } from './data-block';
import script from './loader-script.js?raw';

/** It goes after two data blocks. It is put on one line, so that it can tell from its own line where the page starts. */
export const LOADER = `<script>${script.replace(/^\s*\/\/.*/gm, '').replace(/\s*\n\s*/g, ' ')}</script>`;

/** An element that holds JSON. */
export function dataBlock(value: unknown): string {
  return `<script type="application/json">${scriptJson(value)}</script>`;
}
