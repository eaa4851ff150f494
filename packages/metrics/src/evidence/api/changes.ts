import { dirname } from 'node:path';
import type { Evidence, GuardContext } from '@ralph/core';
import { isInside, messageOf, oneLine, pathFrom } from '@ralph/core/base';
import { groupBy } from '@ralph/core/internal';
import type { Edit } from '../../attempt/edits.js';
import { anchorOf, firstChangeIn, hunksOf } from '../../attempt/hunks.js';
import { type Programs, textsOf } from '../../attempt/programs.js';
import { foldersUp } from '../../shell/packages.js';
import { compilerPath, diskWith } from '../../typescript/disk.js';
import { lineOf } from '../../typescript/syntax/parse.js';
import { blame } from './blame.js';
import { breaksIn } from './breaks.js';
import { type Entry, entriesOf } from './entries.js';
import { headOf, headsOf } from './heads.js';
import { versionsOf } from './versions.js';
import { contrast, describeBreak } from './wording.js';

/** One item for each declaration that can break a caller of a changed package, and one for each other changed type. */
export function apiEvidence(context: GuardContext, edits: readonly Edit[], programs: Programs): Evidence[] {
  const changed = new Set(context.changes.map(({ path }) => dirname(compilerPath(context.cwd, path))));
  const folders = new Set([...changed].flatMap(foldersUp).filter((folder) => isInside(context.root, folder)));
  const [before, after] = [
    diskWith(programs.ts, textsOf(context, 'before')),
    diskWith(programs.ts, textsOf(context, 'after')),
  ];
  const found = [...folders].flatMap((it): Evidence | Evidence[] => {
    const folder = compilerPath(it);
    const old = entriesOf(folder, before, programs.projects);
    try {
      return old.length > 0
        ? breaksOf(context, programs, folder, old, entriesOf(folder, after, programs.projects))
        : [];
    } catch (error) {
      // The compiler can overflow its stack on a deep type, which must not cost the attempt its trials.
      const detail = `The package's types could not be compared: ${oneLine(messageOf(error), 200)}`;
      return { kind: 'api', file: pathFrom(context.cwd, `${folder}/package.json`), line: 1, breaks: true, detail };
    }
  });
  const breaks = [...new Map(found.map((it) => [`${it.file} ${it.detail}`, it])).values()];
  const told = new Set(breaks.flatMap(({ file, line, cause }) => [`${file}:${line}`, `${file} ${cause}`]));
  const isTold = ({ file, line, cause }: Evidence): boolean =>
    told.has(`${file}:${line}`) || told.has(`${file} ${cause}`);
  return [...breaks, ...edits.flatMap(changedHeads).filter((it) => !isTold(it))];
}

function breaksOf(
  context: GuardContext,
  programs: Programs,
  folder: string,
  old: readonly Entry[],
  now: readonly Entry[],
): Evidence[] {
  const { cwd } = context;
  const changes = new Map(context.changes.map((change) => [compilerPath(cwd, change.path), change]));
  const bySubpath = groupBy(now, ({ subpath }) => subpath);
  const twinOf = ({ subpath, file }: Entry): Entry | undefined => {
    const same = bySubpath.get(subpath);
    return same?.find((it) => it.file === file) ?? same?.[0];
  };
  const gone = old
    .filter((entry) => !twinOf(entry))
    .map(({ subpath, file }): Evidence => {
      const change = changes.get(file) ?? changes.get(`${folder}/package.json`);
      const place = {
        file: change?.path ?? pathFrom(cwd, file),
        line: (change && hunksOf(change)[0]?.after.first) ?? 1,
      };
      return {
        kind: 'api',
        ...place,
        breaks: true,
        cause: `\`${subpath}\``,
        detail: `The entry point \`${subpath}\` is gone.`,
      };
    });
  const kept = old.flatMap((entry) => {
    const twin = twinOf(entry);
    return twin ? { before: entry.file, after: twin.file } : [];
  });
  const byProject = groupBy(kept, ({ after }) => programs.ownerOf(pathFrom(cwd, after)));
  const broken = [...byProject].flatMap(([project, entries]) => {
    const roots = { before: entries.map((it) => it.before), after: entries.map((it) => it.after) };
    const versions = versionsOf(programs.ts, context, project, roots);
    const modules = entries.flatMap(({ before, after }) => {
      const present = versions.modulesOf(after, 'after');
      return [...versions.modulesOf(before, 'before')].map(([name, module]) => ({
        old: module,
        now: present.get(name),
      }));
    });
    return breaksIn(versions, modules).map((item): Evidence => {
      const [node] = (item.kind === 'gone' ? item.old : item.now).declarations ?? [];
      const own = node && versions.isOwn(node.getSourceFile()) ? node : undefined;
      const file = pathFrom(cwd, own ? versions.pathOf(own.getSourceFile()) : `${folder}/package.json`);
      const place = blame(versions, changes, item) ?? { file, line: own ? lineOf(own) : 1 };
      return { kind: 'api', ...place, breaks: true, ...describeBreak(versions, item) };
    });
  });
  return [...gone, ...broken];
}

/** These are only counted, so the text is enough. */
function changedHeads({ change, before, after }: Edit): Evidence[] {
  if (!before || !after) return [];
  const old = headsOf(before);
  return [...headsOf(after)].flatMap(([name, { text, nodes }]) => {
    const twin = old.get(name);
    const [first] = nodes;
    if (!twin || !first || twin.text.replace(/[\s,;]/g, '') === text.replace(/[\s,;]/g, '')) return [];
    const lines = nodes.flatMap((node) => {
      const { start, end } = headOf(after.ts, node);
      return firstChangeIn(change, { first: lineOf(node, start), last: lineOf(node, end) }, 'after') ?? [];
    });
    const line = lines[0] ?? anchorOf(change, 'before', lineOf(twin.nodes[0] ?? first));
    const cause = `\`${name}\``;
    return {
      kind: 'api',
      file: change.path,
      line,
      breaks: false,
      cause,
      detail: `${cause}: ${contrast(twin.text, text)}.`,
    };
  });
}
