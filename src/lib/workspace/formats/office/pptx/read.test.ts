import { expect, test } from 'vitest';
import { CHART, chart, line, numbers, series } from '../../../../../../tests/support/samples/office/drawings';
import { DECK_CASES } from '../../../../../../tests/support/samples/office/slide-cases';
import { deckFile, frame, shape } from '../../../../../../tests/support/samples/office/slides';
import type { SamplePart } from '../../../../../../tests/support/samples/office/package';
import { readPptx } from './read';

test.each(Object.entries(DECK_CASES))('reads %s', async (_, sample) => {
  const { markdown, pictures = [], omissions = [] } = sample;
  const pages = markdown.map((text, index) => ({ label: `Slide ${index + 1}`, markdown: text }));
  expect(await readPptx(deckFile(sample))).toEqual({ pages, pictures, omissions });
});

test('a shape with a negative size is read in its place', async () => {
  const shapes = [shape('Below', [1, 5, 2, 1]), shape('Above', [3, 3, -2, -1])];
  expect((await readPptx(deckFile({ slides: [{ shapes }] }))).pages[0].markdown).toBe('Above\n\nBelow');
});

async function readChart(part: SamplePart) {
  const { pages, omissions } = await readPptx(
    deckFile({ slides: [{ shapes: [frame(CHART)], related: { chart: part } }] }),
  );
  return { text: pages[0].markdown, omissions };
}

test('a chart shows dates and shares as it formats them', async () => {
  const data = { cat: numbers([45292], 'yyyy-mm-dd'), val: numbers([0.25], '0%') };
  const { text } = await readChart(chart('ppt', `<c:lineChart>${series('Let', data)}</c:lineChart>`));
  expect(text).toContain('| 2024-01-01 | 25% |');
});

test('each series of a scatter chart keeps its own x values', async () => {
  const both =
    series('A', { xVal: numbers([1]), yVal: numbers([5]) }) +
    series('B', { xVal: numbers([2]), yVal: numbers([6]) });
  const { text } = await readChart(chart('ppt', `<c:scatterChart>${both}</c:scatterChart>`));
  expect(text).toContain('|  | A |\n| --- | --- |\n| 1 | 5 |\n\n|  | B |\n| --- | --- |\n| 2 | 6 |');
});

test('a chart gives each category its group, and the text that is drawn on it', async () => {
  const levels = [['May', 'June'], ['2024']].map(
    (names) =>
      `<c:lvl>${names.map((name, index) => `<c:pt idx="${index}"><c:v>${name}</c:v></c:pt>`).join('')}</c:lvl>`,
  );
  const plot = `<c:areaChart>${series('Let', { cat: levels.join(''), val: numbers([1, 2]) })}</c:areaChart>`;
  const content = `<c:userShapes><a:sp><a:txBody>${line('Estimated')}</a:txBody></a:sp></c:userShapes>`;
  const overlay = { type: 'chartUserShapes', path: 'ppt/drawings/drawing1.xml', content };
  const { text } = await readChart({ ...chart('ppt', plot), related: { overlay } });
  expect(text).toContain('| 2024 / May | 1 |\n| 2024 / June | 2 |\n\n[Text on the chart: Estimated]');
});

test('a chart of a newer kind gives its data', async () => {
  const content = `<cx:chartSpace><cx:chartData><cx:data id="0">
    <cx:strDim><cx:lvl><cx:pt idx="0">Rent</cx:pt></cx:lvl><cx:lvl><cx:pt idx="0">Income</cx:pt></cx:lvl></cx:strDim>
    <cx:numDim><cx:lvl formatCode="General"><cx:pt idx="0">40</cx:pt></cx:lvl></cx:numDim></cx:data></cx:chartData>
    <cx:chart><cx:plotArea><cx:plotAreaRegion><cx:series layoutId="treemap"><cx:tx><cx:txData><cx:v>Pounds</cx:v></cx:txData></cx:tx>
    <cx:dataId val="0"/></cx:series></cx:plotAreaRegion></cx:plotArea></cx:chart></cx:chartSpace>`;
  const { text } = await readChart({ type: 'chartEx', path: 'ppt/charts/chartEx1.xml', content });
  expect(text).toBe('[Chart: (treemap)]\n\n|  | Pounds |\n| --- | --- |\n| Income / Rent | 40 |');
});

test('a chart that stores no data is counted as left out', async () => {
  const plot =
    '<c:pieChart><c:ser><c:val><c:numRef><c:f>Sheet1!B2:B4</c:f></c:numRef></c:val></c:ser></c:pieChart>';
  expect((await readChart(chart('ppt', plot))).omissions).toEqual(['1 chart without stored data']);
});
