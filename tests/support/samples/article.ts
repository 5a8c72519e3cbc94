const FENCE = '```';

export const CHART =
  '<svg xmlns="http://www.w3.org/2000/svg" width="240" height="80"><rect x="10" y="40" width="60" height="40" fill="teal"/><rect x="90" y="10" width="60" height="70" fill="teal"/></svg>';

/** A document with every part that the formatted editor draws. Its picture is `chart.svg`. */
export const EVERY_PART = String.raw`---
title: Tides
---

# How tides work

The sea **rises** and *falls* ~~once~~ twice a day.[^moon] A gauge costs $5 or $10, and ${'`'}level()${'`'} gives $h = A \cos t$ in metres.
Read [the tables](https://tides.test/tables), [the notes][notes] or https://tides.test/a_b_c. Salt &amp; \*sand\*.

Kinds of tide
-------------

- Spring tides, which come when the sun and the moon pull along one line, and are the highest of the month
  - At new moon
    - Unseen
- Neap tides

1. Look
1. Measure

- [x] Buy a gauge
- [ ] Read it

> Time and tide wait for nobody.
>
> > Not even at night.
> - Or on Sundays

![Heights by month](chart.svg)

$$
F = G \frac{m M}{r^2}
$$

| Port | Range |
| --- | ---: |
| North | 4.2 |

${FENCE}python
def level(t):
    return 2 * cos(t)  # metres
${FENCE}

***

${FENCE}mermaid
graph LR
  Moon --> Tide
${FENCE}

المد والجزر **ظاهرة** طبيعية.

- بند أول

潮は**「月」**が起こす。<b>raw</b>

[^moon]: Mostly because of the moon.

[notes]: https://tides.test/notes
`;
