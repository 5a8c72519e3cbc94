import type { Plugin } from 'vite';

/** Each of these mends a case in which PDF.js draws a filled form field as empty. */
const FORM_FIXES: [before: string, after: string][] = [
  // The program that filled in the field stored its value, but no drawing of it.
  [
    'if (!this._hasValueFromXFA || this.appearance) {',
    'if (!(this._hasValueFromXFA || this.data.fieldValue) || this.appearance) {',
  ],
  // The field takes several lines, but is lower than one.
  [
    'numberOfLines = Math.round(height / lineHeight);',
    'numberOfLines = Math.round(height / lineHeight) || 1;',
  ],
];

/** Applies the fixes to PDF.js's parser. It is a plugin for the builds of workers. */
export function pdfjsFormFixes(): Plugin {
  return {
    name: 'pdfjs-form-fixes',
    transform: {
      filter: { id: /pdfjs-dist[\\/]legacy[\\/]build[\\/]pdf\.worker\.mjs$/ },
      handler(source) {
        let code = source;
        for (const [before, after] of FORM_FIXES) {
          if (!code.includes(before))
            this.error(`PDF.js no longer has "${before}". Update scripts/pdfjs.ts.`);
          code = code.replace(before, after);
        }
        return { code, map: null };
      },
    },
  };
}

/**
 * Gives an asset of a worker the name that it has for the page, where Kit would put a second copy in another folder.
 * The reader's worker and the viewer then share PDF.js's 168 character maps. It must come after Kit's plugin.
 */
export function sharedWorkerAssets(): Plugin {
  const output = { assetFileNames: '_app/immutable/assets/[name].[hash][extname]' };
  return { name: 'shared-worker-assets', config: () => ({ worker: { rollupOptions: { output } } }) };
}
