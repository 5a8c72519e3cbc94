declare module 'virtual:typst' {
  /** The address of Typst's WebAssembly, compressed with gzip. */
  const address: string;
  export default address;
}

/** The bindings alone. The package's main file has their types, but adds a loader for Node. */
declare module '@myriaddreamin/typst-ts-web-compiler/pkg/typst_ts_web_compiler.mjs' {
  export * from '@myriaddreamin/typst-ts-web-compiler';
  export { default } from '@myriaddreamin/typst-ts-web-compiler';
}
