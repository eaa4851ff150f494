import type { Change, Guard, GuardContext } from '@ralph/core';
import { linesOf, textChanges } from '../../attempt/changes.js';
import { editsOf } from '../../attempt/edits.js';
import { removedFindings } from '../../attempt/findings.js';
import { type Comment, type Layout, layoutOfScript } from '../../languages/comments.js';
import { isScript, layoutOfOther } from '../../languages/index.js';
import { isJavaScript } from '../../languages/javascript.js';
import { bulkSuppressionsIn } from '../../tools/index.js';
import { escapesIn, type Fault, objectionsTo, onLine } from '../faults.js';
import { isWide, newDirectives, type Site } from './carried.js';
import { type Directive, directivesIn } from './directives.js';
import { asReason, reasonBeside } from './justification.js';

/** Finds comments and pragmas that switch a tool off, and that the branch did not have on that code. */
export const suppressions: Guard = {
  name: 'suppressions',
  async inspect(context) {
    const changes = textChanges(context);
    const guarded = changes.filter(({ path }) => !context.isFree(path));
    const objections = guarded.flatMap((change) => bulkSuppressionsIn(change.path)?.growth(change, guarded) ?? []);
    const before: Directive[] = [];
    const after = new Map<Directive, string | undefined>();
    const escapes: Fault[] = [];
    for (const change of changes) {
      const [old, now] = [await layoutOf(context, change, 'before'), await layoutOf(context, change, 'after')];
      const read = (layout: Layout): Directive[] => directivesIn(change.path, layout, !isScript(change.path));
      for (const directive of old ? read(old) : []) before.push(directive);
      for (const it of now ? read(now) : [])
        after.set(it, asReason(it.remark) ?? (now && reasonBeside(it.line, now, change)));
      const optIn = optInOf(old);
      if (optIn && !optInOf(now) && isJavaScript(change.path) && change.after !== undefined) {
        escapes.push({
          file: change.path,
          places: onLine(optIn.line, 'before'),
          reason: '`// @ts-check` is gone.',
          instead: 'Put it back.',
        });
      }
    }
    for (const directive of newDirectives(before, [...after.keys()], sitesOf(context))) {
      escapes.push({
        file: directive.file,
        places: [
          ...onLine(directive.line),
          ...(isWide(directive) ? [] : [{ first: directive.first, last: directive.last }]),
        ],
        reason: `\`${directive.text}\` silences the tool on code that it checked before.`,
        instead: 'Remove it and change the code so that the tool has nothing to report.',
        justification: after.get(directive),
      });
    }
    return { objections: objectionsTo(objections, changes), escapes: escapesIn(escapes, changes) };
  },
};

async function layoutOf(context: GuardContext, change: Change, side: 'before' | 'after'): Promise<Layout | undefined> {
  const [text, path] = [change[side], side === 'before' ? change.oldPath : change.path];
  if (text === undefined) return undefined;
  if (!isScript(path)) return layoutOfOther(path, text);
  const source = (await editsOf(context)).find((edit) => edit.change === change)?.[side];
  return source && layoutOfScript(source, text);
}

function optInOf(layout: Layout | undefined): Comment | undefined {
  return layout?.comments.find(({ text }) => /^\/\/\/?\s*@ts-check\b/i.test(text));
}

function sitesOf(context: GuardContext): Site[] {
  const findings = removedFindings(context, 'types', 'lint', 'other');
  return context.changes.flatMap(({ path, oldPath, before }) => {
    const own = findings.filter(({ file }) => file === oldPath);
    const lines = own.length > 0 ? linesOf(before) : [];
    return own.map(({ line }) => ({ file: path, line, text: lines[line - 1] ?? '' }));
  });
}
