/** The smallest WebAssembly module that has a 64-bit memory. */
const MEMORY_64 = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0, 5, 3, 1, 4, 1]);

/** Whether wllama will choose its slower build in this browser. This repeats wllama's own test without loading wllama. */
export function needsCompatBuild(): boolean {
  if (navigator.userAgent.includes('Firefox/')) return false;
  return !('Suspending' in WebAssembly && WebAssembly.validate(MEMORY_64));
}
