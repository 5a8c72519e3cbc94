const HOOK_ORDER =
  'Call hooks at the top of a component, never in a condition, a loop or after an early return.';

/** The errors of React DOM that a page's own code can cause, by number. `%s` stands for the next detail. */
const MESSAGES: Record<number, string> = {
  31: 'Objects are not valid as a React child (found: %s). Render one of its fields, or turn it into text.',
  60: 'An element cannot have both children and dangerouslySetInnerHTML.',
  61: 'dangerouslySetInnerHTML takes an object of the form { __html: … }.',
  62: 'The style prop takes an object, such as style={{ marginTop: 8 }}, and not a string.',
  91: 'A <textarea> cannot have dangerouslySetInnerHTML.',
  92: 'A <textarea> cannot have both defaultValue and children.',
  93: 'A <textarea> can have only one child.',
  130: 'Element type is invalid: expected a tag name or a component, but got: %s. Check that the component is defined, exported and imported under that name.',
  137: '<%s> is a void element, so it cannot have children or dangerouslySetInnerHTML.',
  185: 'Maximum update depth exceeded. An effect or a lifecycle method sets state on every render.',
  231: 'The %s handler must be a function, but is of type %s.',
  284: 'A ref must be a function or the result of useRef, and not a string.',
  299: 'Target container is not a DOM element. Check that the element exists before the script runs.',
  300: `Rendered fewer hooks than during the previous render. ${HOOK_ORDER}`,
  301: 'Too many re-renders. State is set while rendering, as in onClick={setOpen(true)} for onClick={() => setOpen(true)}.',
  306: 'Element type is invalid: lazy() resolved to %s, and needs a module whose default export is a component.',
  310: `Rendered more hooks than during the previous render. ${HOOK_ORDER}`,
  311: `The hooks were called in another order than during the previous render. ${HOOK_ORDER}`,
  321: 'Invalid hook call. Hooks work only while a function component renders, and not in handlers, effects or callbacks.',
  407: 'useSyncExternalStore needs getServerSnapshot when hydrating.',
  409: 'A root that has been unmounted cannot be rendered again.',
  418: 'Hydration failed, because the markup differs from what React rendered. Use createRoot in place of hydrateRoot.',
  438: 'use() takes a promise or a context, but got: %s.',
  440: 'A function from useEffectEvent cannot be called while rendering.',
  482: 'A component cannot be an async function. Load its data in useEffect.',
  525: 'This element was made by another copy of React. Import React by its bare name, so that there is only one.',
};

/** Takes the place of the function that words errors in React's production build. */
export function explain(code: number, ...details: unknown[]): string {
  const message = MESSAGES[code]?.replace(/%s/g, () => String(details.shift()));
  return (
    message ?? [`React failed with error ${code} (https://react.dev/errors/${code}).`, ...details].join(' ')
  );
}
