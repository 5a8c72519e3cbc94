/**
 * The addresses of the files that PDF.js asks for while it draws: the character maps of Chinese, Japanese and Korean
 * text, the decoders for scans, and two symbol fonts. For other fonts that a PDF leaves out, it uses the device's own.
 */
const ADDRESSES = import.meta.glob<string>(
  [
    '/node_modules/pdfjs-dist/cmaps/*.bcmap',
    '/node_modules/pdfjs-dist/wasm/{jbig2,openjpeg}.wasm',
    '/node_modules/pdfjs-dist/standard_fonts/Foxit{Symbol,Dingbats}.pfb',
  ],
  { query: '?url&no-inline', import: 'default', eager: true },
);

/** Fetches those files for PDF.js. A PDF can choose the name, so only a name in the list leads to a request. */
export class DataFiles {
  async fetch({ filename }: { filename: string }): Promise<Uint8Array> {
    const address = Object.entries(ADDRESSES).find(([path]) => path.endsWith(`/${filename}`))?.[1];
    if (!address) throw new Error(`${filename} is not one of the files of PDF.js.`);
    return new Uint8Array(await (await fetch(address)).arrayBuffer());
  }
}
