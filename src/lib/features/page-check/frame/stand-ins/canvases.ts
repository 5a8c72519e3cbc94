let hasWebGl = false;

export const usesWebGl = (): boolean => hasWebGl;

/** WebGL discards a picture once it has been shown, and the screenshot needs it later. */
export function keepDrawings(): void {
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (
    this: HTMLCanvasElement,
    type: string,
    options?: object,
  ) {
    const isWebGl = String(type).includes('webgl');
    hasWebGl ||= isWebGl;
    return getContext.call(this, type, isWebGl ? { ...options, preserveDrawingBuffer: true } : options);
  } as typeof getContext;
}
