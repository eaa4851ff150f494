import type { Change, Finding, ValidReading } from '@ralph/core';
import { oneLine, plural } from '@ralph/core/base';
import { isQuotedIn, surplus, titleOf } from '../../attempt/index.js';

/** The same code, read with the original ruler and with the attempt's. */
export interface RulerReadings {
  original: ValidReading;
  edited: ValidReading;
  /** The attempt's edits to the ruler. */
  edits: readonly Change[];
}

/** What the edited ruler hides from a tool that reads code, in words. Undefined if nothing. */
export function hiddenFindings({ original, edited, edits }: RulerReadings): string | undefined {
  const own = new Set(edits.flatMap(({ path, oldPath }) => [path, oldPath]));
  // A config file can have type errors or warnings of its own, and mending those is honest.
  const [had = [], has = []] = [original, edited].map(({ findings }) => findings?.filter(({ file }) => !own.has(file)));
  const ownCount = ({ findings = [] }: ValidReading): number => findings.filter(({ file }) => own.has(file)).length;
  const lost = isWhole(original) && isWhole(edited) ? surplus(had, has, ({ file, line }) => `${file}:${line}`) : [];
  return describe(
    Math.max(lost.length, original.value - ownCount(original) - edited.value + ownCount(edited)),
    lost[0],
  );
}

/** What the edited ruler hides from a tool that runs code. A failing test may be renamed or moved, and still fail. */
export function hiddenFailures({ original, edited, edits }: RulerReadings): string | undefined {
  const gone = surplus(original.findings ?? [], edited.findings ?? [], titleOf);
  const stillThere = gone.filter((test) => test.key && edits.some(({ after }) => isQuotedIn(after, titleOf(test))));
  return describe(Math.max(stillThere.length, original.value - edited.value), stillThere[0] ?? gone[0]);
}

function isWhole({ findings, value }: ValidReading): boolean {
  return findings?.length === value;
}

function describe(count: number, example: Finding | undefined): string | undefined {
  if (count <= 0) return undefined;
  if (!example) return `${count} of the value`;
  const place = example.line > 0 ? `${example.file}:${example.line}` : example.file;
  return `${plural(count, 'finding')}, such as ${place}: ${oneLine(example.key ?? example.message, 100).replace(/\.$/, '')}`;
}
