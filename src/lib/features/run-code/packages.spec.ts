import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { STAND_INS, WHEEL_FOLDER } from '../../../../scripts/wheels.js';
import { expect } from '../../../../tests/support/browser/easel';
import { callTools, runPython, setPackageAddress, test } from '../../../../tests/support/browser/scripts';

test.describe.configure({ timeout: 180_000 });

test('real packages load on import, a compiled one too, and can be removed in Settings', async ({
  easel,
  model,
  context,
  page,
  listener,
}) => {
  const wheel = (file: string) => readFileSync(join(WHEEL_FOLDER, file));
  for (const file of readdirSync(WHEEL_FOLDER)) listener.files.set(`/${file}`, wheel(file));
  await context.route('**/pyodide-lock.*.json', async (route) => {
    const lock = await (await route.fetch()).json();
    for (const [name, file_name] of Object.entries(STAND_INS)) {
      const sha256 = createHash('sha256').update(wheel(file_name)).digest('hex');
      Object.assign(lock.packages[name], { file_name, sha256 });
    }
    await route.fulfill({ json: lock });
  });
  await setPackageAddress(easel, listener.url);
  const run = (code: string) => callTools(easel, model, runPython(code));

  const solved = await run(`import numpy
print(numpy.linalg.solve([[2, 1], [1, 3]], [5, 10]), numpy.linalg._umath_linalg.__file__[-3:])`);
  expect(solved).toBe('Exited with status 0.\n[1. 3.] .so');

  const workbook = await run(`import openpyxl, xlsxwriter
with xlsxwriter.Workbook("sales.xlsx") as book:
    book.add_worksheet("Sales").write_row(0, 0, ["Crème", 12.5])
print(list(openpyxl.load_workbook("sales.xlsx")["Sales"].values))`);
  expect(workbook).toContain("[('Crème', 12.5)]");

  // PyPI has no build of Pillow or cryptography for Pyodide. Only pictures and encrypted files need them.
  const report = await run(`import fpdf, pypdf
pdf = fpdf.FPDF()
pdf.set_font("helvetica")
for title in "Sales", "Costs":
    pdf.add_page()
    pdf.cell(text=title)
pdf.output("report.pdf")
print([page.extract_text() for page in pypdf.PdfReader("report.pdf").pages])`);
  expect(report).toContain('The package Pillow is unavailable');
  expect(report).toContain("['Sales', 'Costs']");

  await page.goto('./#/settings/engines');
  await expect(
    page.getByText('et-xmlfile, fonttools, fpdf2, numpy, openpyxl, pypdf, xlsxwriter'),
  ).toBeVisible();
  await easel.button('Remove Python packages').click();
  await expect(page.getByText('No package has been downloaded.')).toBeVisible();

  listener.files.clear();
  await page.goto('./#/');
  expect(await run('import xlsxwriter')).toContain('The package xlsxwriter is unavailable');
});
