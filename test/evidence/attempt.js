import { fileURLToPath } from 'node:url';
import { inspect, tsconfig } from '../guards/attempt.js';

const EDIT = /«([^]*?)→([^]*?)»/g;

/** The evidence for an attempt. In `files`, `«old→new»` marks what it changes. */
export async function evidenceFor(files, options = { noUncheckedIndexedAccess: true }) {
  const side = (part) => Object.entries(files).map(([path, text]) => [path, text.replace(EDIT, part)]);
  const before = { ...(options && tsconfig(options)), ...Object.fromEntries(side('$1')) };
  const edits = Object.fromEntries(side('$2').filter(([path, text]) => text !== before[path]));
  return (await inspect('evidence', before, edits)).evidence;
}

/** A line for each item of what running the code showed: its place, its kind, and its witness. */
export function runsIn(evidence) {
  return evidence
    .filter(({ kind }) => ['differs', 'swallows', 'agrees', 'untested'].includes(kind))
    .map(({ file, line, kind, witness }) => {
      const outcomes =
        witness && `: ${witness.input} ⇒ ${witness.before.replace(/^(throws \w+).*/, '$1')} ⇒ ${witness.after}`;
      return `${file}:${line} ${kind}${outcomes ?? ''}`;
    });
}

/** Compiler options for code that uses the DOM and Node. */
export const platform = {
  noUncheckedIndexedAccess: true,
  lib: ['es2022', 'dom', 'dom.iterable'],
  types: ['node'],
  typeRoots: [fileURLToPath(new URL('../../node_modules/@types', import.meta.url))],
};
