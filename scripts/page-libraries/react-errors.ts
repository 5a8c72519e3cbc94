import type { Plugin } from 'vite';

const FORMATTER = /^function formatProdErrorMessage\(code\) \{$[\s\S]*?^\}$/m;

/**
 * React's production build gives a number for an error, and its development build is several times slower. This has
 * the production build word its errors with the `explain` of a module of ours.
 */
export function readableReactErrors(explanations: string): Plugin {
  return {
    name: 'readable-react-errors',
    transform(code, id) {
      if (!/react-dom(-client)?\.production\.js$/.test(id)) return undefined;
      if (!FORMATTER.test(code)) throw new Error(`${id} no longer has formatProdErrorMessage.`);
      return code.replace(
        FORMATTER,
        () => `var formatProdErrorMessage = require(${JSON.stringify(explanations)}).explain;`,
      );
    },
  };
}
