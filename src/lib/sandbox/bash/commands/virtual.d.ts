/** Made by scripts/jq-wasm.ts. */
declare module 'virtual:jq' {
  export interface StreamOperations {
    read?(stream: unknown, heap: Int8Array, offset: number, length: number): number;
    write?(stream: unknown, heap: Int8Array, offset: number, length: number): number;
  }

  export interface Jq {
    callMain(args: string[]): number;
    FS: {
      getStream(fd: number): { stream_ops: StreamOperations; node: { rdev: number } };
      registerDevice(device: number, operations: StreamOperations): void;
      mkdirTree(path: string): void;
      writeFile(path: string, content: Uint8Array): void;
      chdir(path: string): void;
    };
  }

  export default function createJq(options: {
    thisProgram: string;
    /** As `NAME=value`. */
    environment: string[];
    instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void): void;
  }): Promise<Jq>;
}
