/** Chart.js with every kind of chart and a date adapter registered, since models often forget one. */
import 'chartjs-adapter-date-fns';

export * from 'chart.js';
export { default } from 'chart.js/auto';
