/** What exists, for the agent and for the error about a package that does not. */
export const LIBRARY_SUMMARY =
  'Built in, offline: react, Tailwind, lucide-react, recharts, chart.js, d3, three, lodash, papaparse, framer-motion, date-fns, mathjs, react-hook-form, zod and shadcn/ui (@/components/ui/…).';
