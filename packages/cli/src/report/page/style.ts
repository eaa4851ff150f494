import { OUTCOMES } from './iterations.js';

const FILTERS = OUTCOMES.map(
  (outcome) =>
    `.filter:has([value=${outcome}]:checked) + ul > :not([data-outcome=${outcome}], :has(:target)) { display: none }`,
).join('\n');

export const STYLE = `
:root {
  color-scheme: light dark;
  --page: #f7f7f5; --card: #fff; --text: #1d2127; --muted: #5a626d; --rule: #dfe2e5; --shade: #f3f4f5;
  --green: #14713a; --red: #bd2530; --amber: #855600; --blue: #0b5cc2; --added: #e2f7e7; --removed: #fdeaea;
  --mono: ui-monospace, SFMono-Regular, Menlo, Consolas, 'DejaVu Sans Mono', monospace;
}
@media screen and (prefers-color-scheme: dark) {
  :root {
    --page: #101317; --card: #181c22; --text: #e4e8ed; --muted: #9aa4b0; --rule: #2d333c; --shade: #20252d;
    --green: #56d07c; --red: #ff8a85; --amber: #e3b341; --blue: #79b8ff; --added: #15301f; --removed: #3b1c20;
  }
}
* { box-sizing: border-box }
body {
  max-width: 76rem; margin: 0 auto; padding: 1.75rem 1.5rem; background: var(--page); color: var(--text);
  font: 15px/1.5 system-ui, -apple-system, 'Segoe UI', 'Liberation Sans', sans-serif; overflow-wrap: anywhere;
  font-variant-numeric: tabular-nums;
}
h1, h2, h3, p, ul, ol, dl, dd, pre, figure { margin: 0; padding: 0 }
h1 { margin: .1rem 0 .3rem; font-size: 2.4rem; line-height: 1.2; letter-spacing: -.02em }
h2 { margin: 2.5rem 0 .75rem; font-size: 1.35rem; letter-spacing: -.01em }
header + section > h2 { margin-top: 1.25rem }
h3 { margin-top: 1.5rem; font-size: 1rem }
h2 + h3 { margin-top: 0 }
h3 + .card, p + .card { margin-top: .5rem }
code, pre { font-family: var(--mono); font-size: .875em }
pre, .detail, .facts dd { white-space: pre-wrap }
footer { margin-top: 2.5rem; font-size: .85rem }
.muted, .goal, .arrow, .number, dt, figcaption, footer { color: var(--muted) }
.arrow { font-weight: 400 }
.place { color: var(--blue) }
:focus-visible { outline: 2px solid var(--blue); outline-offset: -2px; border-radius: 6px }

.status {
  display: inline-block; margin-left: .5rem; padding: .15em .8em; border: 1.5px solid; border-radius: 2em;
  font-size: .95rem; line-height: 1.5; letter-spacing: 0; vertical-align: middle; color: var(--amber);
}
.converged, .passed, .kept, .salvaged { color: var(--green) }
.failed, .killed, .rejected { color: var(--red) }
.running, .pending { color: var(--blue) }
.figures { display: flex; flex-wrap: wrap; gap: .5rem 2.5rem; margin-bottom: 1rem }
.figures dt { font-size: .85rem }
.figures dd { font-size: 1.35rem; font-weight: 600 }
.card { background: var(--card); border: 1px solid var(--rule); border-radius: 8px }

figure { padding: 1.5rem 1.5rem .9rem 3.6rem }
svg { overflow: visible }
.chart { display: block; width: 100%; height: 12rem; margin-bottom: 2.2rem }
.axes line { stroke: var(--rule) }
.axes text { fill: var(--muted); font-size: 12px }
.line { fill: none; stroke: var(--green); stroke-width: 2; stroke-linejoin: round; vector-effect: non-scaling-stroke }
.area { fill: var(--green); opacity: .1 }
.mark { fill: var(--card); stroke: currentColor; stroke-width: 2; stroke-linecap: round; pointer-events: bounding-box }
.mark.kept { fill: currentColor; stroke: none }
.crowded .mark { scale: .5 }
.crowded .kept { display: none }
.chart a:hover .mark { scale: 1.4 }
figcaption { display: flex; flex-wrap: wrap; gap: 0 1.25rem; font-size: .85rem }
figcaption > :first-child { margin-right: auto }
figcaption svg { width: 12px; height: 12px; vertical-align: -1px }

.rows { list-style: none }
.rows > li { padding: .5rem 1rem }
.rows > li + li, .more > .rows { border-top: 1px solid var(--rule) }
.rows > li > details { margin: -.5rem -1rem }
.what > .place { margin-right: .3rem }
.steps code + span { margin-left: .6rem }
.steps code { user-select: all }
summary { display: flex; align-items: baseline; gap: .1rem .75rem; padding: .5rem 1rem; cursor: pointer; list-style: none }
summary::-webkit-details-marker { display: none }
summary::before {
  content: ''; flex: none; width: .4rem; height: .4rem; border: solid var(--muted); border-width: 0 1.5px 1.5px 0;
  rotate: -45deg; translate: 0 -.15em;
}
[open] > summary::before { rotate: 45deg }
summary:hover { background: var(--shade) }
summary > :not(.what) { flex: none }
summary > .muted { font-size: .85rem }
.what { flex: 1 }
.number { min-width: 1.6rem; text-align: right }
.outcome { min-width: 4.9rem; font-weight: 600 }
.change { min-width: 5.8rem }
.body { display: grid; grid-template-columns: minmax(0, 1fr); gap: .75rem; padding: .25rem 1rem 1rem 2.15rem; scroll-margin-top: 5rem }
.body:target { box-shadow: inset 3px 0 var(--blue) }
.facts { display: grid; grid-template-columns: max-content minmax(0, 1fr); gap: .15rem 1.25rem; font-size: .9rem }
.tries { list-style: none; font-size: .9rem }
.filter { display: flex; flex-wrap: wrap; gap: .25rem 1.25rem; margin-bottom: .75rem }
.filter label { cursor: pointer }
.filter input { margin: 0 .15rem 0 0; accent-color: var(--blue); outline-offset: 2px; vertical-align: -1px }
${FILTERS}

.patch { overflow: hidden; border: 1px solid var(--rule); border-radius: 6px; font-size: .82rem; tab-size: 4 }
.patch span { display: block; padding: 0 .75rem }
.patch .file { padding-block: .35rem; background: var(--shade); font-weight: 700 }
.patch .hunk, .patch .header { padding-block: .2rem; color: var(--muted) }
.patch .added { background: var(--added) }
.patch .removed { background: var(--removed) }

.runtime { font-weight: 600 }
.groups summary { flex-wrap: nowrap; padding-block: .25rem; line-height: 1.35 }
.groups small { display: block; overflow: hidden; color: var(--muted); font-size: .875rem; text-overflow: ellipsis; white-space: nowrap }
.groups .what { min-width: 0 }
.groups .place { margin-right: .4rem }
.groups .urgent { color: var(--red) }
.groups .places > li { padding-inline: 0 }
.aside, .fold { margin-top: .75rem }
.fold > .rows { border-top: 1px solid var(--rule) }
.places > li { display: grid; grid-template-columns: minmax(0, 1fr) minmax(0, 2fr); align-items: start; gap: .5rem 1.25rem; padding-block: .75rem }
.places > li > :only-child { grid-column: 1 / -1 }
.witness { display: grid; grid-template-columns: max-content minmax(0, 1fr); gap: .1rem .75rem; margin-top: .4rem; font-size: .95rem }
.drop { color: var(--muted); font-size: .85rem; line-height: 1.35 }
.drop code { display: block; max-height: 6.75em; overflow-y: auto; white-space: pre-wrap; user-select: all }
.witness code { white-space: pre-wrap }
.witness dd:first-of-type { user-select: all }
.excerpt span { padding-left: 9ch; text-indent: -8ch }
.excerpt span::before { content: attr(data-line); display: inline-block; width: 7ch; margin-right: 1ch; color: var(--muted); text-align: right; text-indent: 0; white-space: pre }
.excerpt .marked { box-shadow: inset 4px 0 var(--amber); font-weight: 700 }

@media (max-width: 56rem) {
  .places > li { grid-template-columns: minmax(0, 1fr) }
  .groups small { white-space: normal }
}
@media (max-width: 44rem) {
  body { padding: 1.25rem .75rem }
  h1 { font-size: 2rem }
  figure { padding: 1.1rem 1.1rem .75rem 2.9rem }
  .figures { column-gap: 1.5rem }
  summary { flex-wrap: wrap; padding-left: 2rem }
  summary::before { margin-left: -1.15rem }
  summary > .what { flex-basis: calc(100% - 1rem) }
  summary > .what:not(:first-child) { order: 1 }
  .change ~ .muted { order: 2 }
  .steps code + span { display: block; margin: 0 }
  .number, .outcome, .change { min-width: 0 }
  .body { padding-inline: .75rem }
  .groups summary { column-gap: .5rem; padding-inline: 1.75rem .75rem }
}
`;
