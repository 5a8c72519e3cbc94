declare module 'virtual:typst' {
  /** The address of Typst's WebAssembly, compressed with gzip. */
  const address: string;
  export default address;
}
