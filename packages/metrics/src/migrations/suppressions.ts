import { posix } from 'node:path';
import type { Finding } from '@ralph/core';
import { plural } from '@ralph/core/base';
import type { Tool } from '../contracts/tool.js';
import { entriesOf } from '../formats/bulk-suppressions.js';
import { describeError } from '../guards/build/errors.js';
import { type Attempt, type Fault, onLine } from '../guards/rule.js';
import { coveredBy } from '../guards/suppressions/read.js';
import { isCode, languageOf } from '../languages/index.js';
import { bulkSuppressionsIn } from '../tools/index.js';
import { tsc } from '../tools/tsc/index.js';
import { bulkListsIn, prune } from './bulk-lists.js';
import { checkersOf, heldByFindings } from './checkers.js';
import { directivesOf, obeyedBy } from './directives.js';
import type { Migration, OwnFile } from './migration.js';
import { removeNeedless } from './needless.js';
import { errorsOf, membersOf } from './programs.js';

/** A name or a module is not found, or a parameter has no context. Only the framework's checker knows its macros. */
const OF_THE_FRAMEWORK = new Set([2304, 2307, 2552, 2581, 2592, 7006, 7031]);

export const suppressions: Migration = {
  name: 'suppressions',
  advice: [
    'Each finding is a directive that silences a tool, or an entry in a list of findings that a tool tolerates. Remove it, and mend what it was hiding.',
    "Delete the directives of your batch first, and run the project's type checker or linter to see what they hid. For an entry of a list, mend the code in the file that it names: the list is pruned for you.",
    'A directive that is deleted with its finding left is refused. So are another directive in its place, a wider one, a cast to `any` and a change to the config.',
    'Keep what the code does. Where a directive is right, as in a test that a wrong call does not compile, leave the finding and say why.',
  ],
  reads: (path) => isCode(path) || languageOf(path)?.kind === 'markup' || bulkSuppressionsIn(path) !== undefined,
  async find(files, { ts, cwd }) {
    const obeyed = obeyedAt(cwd);
    const findings: Finding[] = [];
    for (const file of files) {
      if (bulkSuppressionsIn(file.path)) findings.push(...tolerated(file));
      for (const { line, text, tool } of await directivesOf(ts, file, obeyed))
        findings.push({ file: file.path, line, code: tool, message: text });
    }
    return findings;
  },
  needsTypes: (findings) => findings.some(({ code }) => code === 'typescript'),
  holds(cwd, findings) {
    const isSilenced = (tools: readonly Tool[]): boolean => {
      const obeyed = obeyedBy(tools);
      const lists = tools.flatMap(({ bulkSuppressions }) => bulkSuppressions?.file ?? []);
      return findings.some(({ code, listedIn }) => obeyed.has(code) || lists.some((list) => listedIn?.endsWith(list)));
    };
    return heldByFindings(checkersOf(cwd).filter(({ tools, checksTypes }) => checksTypes || isSilenced(tools)));
  },
  shortcuts: errorsLeftInComponents,
  async fix(files, context) {
    const removed = await removeNeedless(files, obeyedAt(context.cwd), context);
    if (removed > 0) return `remove ${plural(removed, 'directive')} that silenced nothing`;
    const lists = await bulkListsIn(context, []);
    for (const list of lists) await prune(list, context);
    return lists.length > 0 ? 'prune the entries that tolerated nothing' : undefined;
  },
};

/** Only the directives of the project's own tools count: nothing could show that another one has lost its finding. */
function obeyedAt(cwd: string): Set<string> {
  return obeyedBy([tsc, ...checkersOf(cwd).flatMap(({ tools }) => tools)]);
}

/** The guard `build` reads no component, and a project may have no checker that does. */
async function errorsLeftInComponents(attempt: Attempt): Promise<Fault[]> {
  const faults: Fault[] = [];
  for (const { change, before, after } of attempt.edits) {
    if (!before || !after?.component) continue;
    const { ts, path } = after;
    const old = await directivesOf(ts, { path, text: change.before ?? '' }, new Set(['typescript']));
    const text = change.after ?? '';
    for await (const member of membersOf(ts, old.length > 0 ? [{ path, text }] : [], attempt)) {
      const lines = text.split('\n');
      for (const error of errorsOf(member, ts).filter(({ code }) => !OF_THE_FRAMEWORK.has(code))) {
        const code = lines[error.line - 1]?.trim();
        const gone = old.find((it) => coveredBy(it).some((line) => line.trim() === code));
        const reason = `The directive is gone, and its error is left: ${describeError(error)}`;
        if (gone) faults.push({ file: path, places: onLine(gone.line, 'before'), reason });
      }
    }
  }
  return faults;
}

/** An entry stands in the file that it is about, once for each finding that it tolerates. */
function tolerated({ path, text }: OwnFile): Finding[] {
  return entriesOf(text).flatMap(({ file, rule, count }) =>
    Array.from({ length: count }, () => ({
      file: posix.join(posix.dirname(path), file),
      line: 0,
      code: rule,
      listedIn: path,
      message: `A finding of ${rule} is tolerated by ${path}.`,
    })),
  );
}
