import type { Finding } from '@ralph/core';
import * as z from 'zod';
import { invalid, type Output, type OutputFormat, type Parsed } from '../contracts/format.js';
import { syntax } from '../contracts/suppression.js';
import { configsOf, named, type Tool } from '../contracts/tool.js';
import { growth } from '../formats/bulk-suppressions.js';
import { jsonIn } from '../formats/json.js';
import { withoutOptions } from '../shell/arguments.js';
import { cacheFlag } from './linters.js';

/** Each kind of issue, by its name in the JSON report, with its heading in the table. */
const TITLES = new Map(
  Object.entries({
    files: 'Unused files',
    subpaths: 'Unused subpaths',
    dependencies: 'Unused dependencies',
    devDependencies: 'Unused devDependencies',
    optionalPeerDependencies: 'Referenced optional peerDependencies',
    unlisted: 'Unlisted dependencies',
    binaries: 'Unlisted binaries',
    unresolved: 'Unresolved imports',
    exports: 'Unused exports',
    nsExports: 'Exports in used namespace',
    types: 'Unused exported types',
    nsTypes: 'Exported types in used namespace',
    enumMembers: 'Unused exported enum members',
    classMembers: 'Unused exported class members',
    namespaceMembers: 'Unused exported namespace members',
    duplicates: 'Duplicate exports',
    catalog: 'Unused catalog entries',
    catalogReferences: 'Unresolved catalog references',
    cycles: 'Circular dependencies',
  }),
);
const HEADING = /^([A-Z][A-Za-z ]{1,60}) \((\d+)\)$/;
const REPORT = /^\{"(?:files|issues)":\[/m;

const Item = z.object({ name: z.string(), line: z.number().optional(), col: z.number().optional() });
/** A list of symbols or of groups of them. Version 5 lists members by their parent. */
const Items = z.union([
  z.array(z.union([Item, z.array(Item).transform((group) => ({ name: group.map(({ name }) => name).join('|') }))])),
  z.record(z.string(), z.array(Item)).transform((byParent) => Object.values(byParent).flat()),
]);
const Report = z.object({
  files: z.array(z.string()).default([]),
  issues: z.array(z.object({ file: z.string() }).catchall(Items)),
});

/** The default reporter and `json`. Issues at the level `warn` count, although knip then exits 0. */
const format: OutputFormat = {
  name: 'knip',
  subject: 'lint',
  sign: /^(?:Unused|Unlisted|Unresolved|Duplicate) [A-Za-z ]{1,40} \(\d+\)$|^\{"(?:files":\[.*\],")?issues":\[\{"file":/,
  ifCut: 'Pass `--reporter json` to knip.',
  parse: (output) => (REPORT.test(output.stdout) ? parseReport(output) : parseTable(output)),
};

export const knip: Tool = {
  runs: named('knip', 'knip-bun'),
  format,
  readsOnly: true,
  watchFlags: ['--watch'],
  cap: {
    isHit: (_call, { findings, total = 0 }) => findings.length < total,
    lift: ({ args }) => [...withoutOptions(args, /^--(reporter|max-show-issues)$/), '--reporter=json'],
  },
  cache: cacheFlag('node_modules/.cache/knip'),
  configFiles: configsOf('knip', /^knip\.(?:jsonc?|[jt]s)$/),
  packages: /^knip$/,
  // Tags such as `@public` silence it too, but are also plain documentation.
  suppressions: [syntax('knip', 'next', /@(?:lint|knip)ignore\b/)],
  bulkSuppressions: { file: '.knip-suppressions.json', pruneFlag: '--prune-suppressions', growth },
  usual: { command: 'knip', chosenBy: /^\.?knip\./ },
};

/** A row that the table has shortened, or that has no heading to tell its kind, is counted but not listed. */
function parseTable({ stdout, places }: Output): Parsed | undefined {
  const findings: Finding[] = [];
  let [total, left, title] = [0, 0, ''];
  for (const row of stdout.split('\n')) {
    const [, heading, size] = HEADING.exec(row) ?? [];
    if (heading) {
      [title, left] = [heading, Number(size)];
      if (!heading.endsWith(' hints')) total += left;
      continue;
    }
    const cells = row.split(/ {2,}/);
    const [, path = '', line, col] = /^(.*?)(?::(\d+):(\d+))?$/.exec(cells.at(-1)?.slice(0, 1000) ?? '') ?? [];
    const isWhole = !row.includes('…') && places.isFile(path);
    if (title === '' && (isWhole || path.startsWith('…'))) total++;
    if (left-- <= 0 || !isWhole || title.endsWith(' hints')) continue;
    const code = [...TITLES].find(([, each]) => each === title)?.[0] ?? title;
    const name = cells[0]?.replaceAll(', ', '|') ?? '';
    findings.push(
      findingOf(places.locate(path), code, { name, ...(line && { line: Number(line), col: Number(col) }) }),
    );
  }
  return total > 0 ? { kind: 'count', findings, total } : undefined;
}

function parseReport({ stdout, places }: Output): Parsed {
  const report = Report.safeParse(jsonIn(stdout)).data;
  if (!report) return invalid("knip's JSON report is cut or damaged. Make the command print all of it.");
  const findings = report.issues.flatMap(({ file, owners: _owners, ...kinds }) =>
    Object.entries(kinds).flatMap(([code, items]) => items.map((item) => findingOf(places.locate(file), code, item))),
  );
  const files = report.files.map((name) => findingOf(places.locate(name), 'files', { name }));
  return { kind: 'count', findings: [...files, ...findings] };
}

function findingOf(file: string, code: string, { name, line = 0, col }: z.infer<typeof Item>): Finding {
  const message = code === 'files' ? 'Unused file' : `${TITLES.get(code) ?? code}: ${name}`;
  return { file, line, ...(col && { column: col }), code, message };
}
