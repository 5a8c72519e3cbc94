import { createElement, type ElementType, type Key, type ReactElement } from 'react';
import { jsx as plainJsx } from 'react/jsx-runtime';

/** React 19 honours a function's `defaultProps` only in `createElement`, and models still write them. */
function jsx(type: ElementType, props: object, key?: Key): ReactElement {
  const hasDefaults = (type as { defaultProps?: object } | undefined)?.defaultProps;
  if (!hasDefaults) return plainJsx(type, props, key);
  return createElement(type, key === undefined ? props : { ...props, key });
}

export { Fragment } from 'react';
export { jsx, jsx as jsxs, jsx as jsxDEV };
