/** The smallest WebAssembly module that has a 64-bit memory. */
const MEMORY_64 = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0, 5, 3, 1, 4, 1]);

/** The engine with the build that wllama will choose in this browser. This repeats wllama's test without loading wllama. */
export function deviceEngineId(): 'device-models' | 'device-models-compat' {
  const hasFeatures = 'Suspending' in WebAssembly && WebAssembly.validate(MEMORY_64);
  return hasFeatures || navigator.userAgent.includes('Firefox/') ? 'device-models' : 'device-models-compat';
}
