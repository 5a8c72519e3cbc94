/** A small analysis, for the tour and the manual's pictures. */
const YEARLY = { Rent: 14_400, Groceries: 5_160, Travel: 3_120, Utilities: 1_860, Books: 480 };

export const EXPENSES = `month,category,amount\n${Array.from({ length: 12 }, (_, month) =>
  Object.entries(YEARLY)
    .map(([name, total]) => `${month + 1},${name},${total / 12}\n`)
    .join(''),
).join('')}`;

export const PLOT = `import csv
from collections import Counter

totals = Counter()
for row in csv.DictReader(open("expenses.csv")):
    totals[row["category"]] += float(row["amount"])

svg = ['<svg xmlns="http://www.w3.org/2000/svg" width="440" height="160" font-family="sans-serif">']
for at, (name, total) in enumerate(totals.most_common()):
    print(f"{name:12}{total:10,.2f}")
    svg.append(f'<text x="8" y="{at * 30 + 25}" font-size="13">{name}</text>')
    svg.append(f'<rect x="80" y="{at * 30 + 10}" width="{total / 42}" height="20" fill="teal"/>')
open("chart.svg", "w").write("".join(svg) + "</svg>")
`;

export const FINDINGS = `Rent is **58%** of the year’s spending.

| Category | Total |
| --- | --: |
| Rent | 14,400 |
| Groceries | 5,160 |
| Travel | 3,120 |`;
