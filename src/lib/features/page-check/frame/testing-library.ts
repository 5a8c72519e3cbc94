/** The build gives this to user-event in place of `@testing-library/dom`, which is large and needs Node. It uses only these hooks. */
export function getConfig(): object {
  const call = (work: () => unknown): unknown => work();
  return { asyncWrapper: call, eventWrapper: call, getElementError: (message: string) => new Error(message) };
}
