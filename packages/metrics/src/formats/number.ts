import { invalid, type Output, type OutputFormat } from '../contracts/format.js';

const BARE = /^[-+]?(?:\d+(?:\.\d+)?|\.\d+)(?:e[-+]?\d+)?$/i;
const NAMED = /^METRIC +[^\s=]+ *= *(\S*)$/;

/** The last `METRIC name=value` line, or else the last line of standard output. */
export const number: OutputFormat = {
  name: 'number',
  subject: 'other',
  ifSilent: 'its last line is no number. Make it print the value last, or as `METRIC name=value`.',
  parse(output) {
    const named = namedValue(output);
    const text = output.stdout.trimEnd();
    const written = named ?? text.slice(text.lastIndexOf('\n') + 1).trim();
    if (named === undefined && !BARE.test(written)) return undefined;
    const total = BARE.test(written) ? Number(written) : Number.NaN;
    if (Number.isFinite(total) && total >= 0) return { kind: 'count', findings: [], total };
    return invalid(`The command gave "${written.slice(0, 80)}" as its value. Make it print a number of 0 or more.`);
  },
};

export function namedValue({ lines }: Output): string | undefined {
  return NAMED.exec(lines.findLast((line) => NAMED.test(line)) ?? '')?.[1];
}
