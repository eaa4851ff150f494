import type { Heading } from './outline.js';

/** From a heading's line up to, but not including, the next heading of its rank or higher. */
export type Span = readonly [start: number, end: number];

/** The sections of that name or, failing that, the only one whose name starts so: "Phase 1" for "Phase 1: Set up". */
export function findSection(headings: readonly Heading[], name: string): Span[] {
  const wanted = bare(name);
  const exact = spansOf(headings, (text) => bare(text) === wanted);
  if (exact.length > 0 || !wanted) return exact;
  const begun = spansOf(headings, (text) => `${bare(text)} `.startsWith(`${wanted} `));
  return begun.length === 1 ? begun : [];
}

export function isWithin(spans: readonly Span[], line: number): boolean {
  return spans.some(([start, end]) => line >= start && line < end);
}

function spansOf(headings: readonly Heading[], matches: (text: string) => boolean): Span[] {
  const spans: Span[] = [];
  let open: Heading | undefined;
  for (const heading of headings) {
    if (open && heading.depth > open.depth) continue;
    if (open) spans.push([open.line, heading.line]);
    open = matches(heading.text) ? heading : undefined;
  }
  return open ? [...spans, [open.line, Number.POSITIVE_INFINITY]] : spans;
}

/** Nobody types a heading's emoji or emphasis on a command line. Dots and signs stay, for "1.2" and "C++". */
function bare(text: string): string {
  return (
    text
      .normalize()
      .toLowerCase()
      .match(/[\p{L}\p{N}]+(?:\.\d+|[+#]+)*/gu) ?? []
  ).join(' ');
}
