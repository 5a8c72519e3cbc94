import { fileURLToPath } from 'node:url';

/** Where `npm run test:scripts` keeps the real wheels that its tests serve. */
export const WHEEL_FOLDER = fileURLToPath(new URL('../node_modules/.cache/wheels', import.meta.url));

/** Easel takes these from Pyodide's own host, which tests do not contact. PyPI's builds stand in for them. */
export const STAND_INS = {
  fonttools: 'fonttools-4.62.1-py3-none-any.whl',
  numpy: 'numpy-2.6.0-cp314-cp314-pyemscripten_2026_0_wasm32.whl',
};

/** The same for pytest and all that it imports, which the tests of repositories run. */
export const PYTEST_WHEELS = {
  iniconfig: 'iniconfig-2.3.0-py3-none-any.whl',
  packaging: 'packaging-26.1-py3-none-any.whl',
  pluggy: 'pluggy-1.6.0-py3-none-any.whl',
  pygments: 'pygments-2.20.0-py3-none-any.whl',
  pytest: 'pytest-9.0.2-py3-none-any.whl',
};
