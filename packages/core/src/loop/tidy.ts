import { excerpt } from '../base/text.js';
import type { RunContext } from '../context/run-context.js';
import type { Formatter } from '../goal/metric.js';
import { type CommandResult, describeEnding, outputOf, succeeded } from '../process/command.js';
import type { Clone } from '../workspace/clone.js';
import type { Revision } from '../workspace/commits.js';
import { InstallError } from '../workspace/installer.js';
import { fromFolder } from '../workspace/repository.js';
import { diffTrees } from '../workspace/trees.js';

export interface Tidied {
  revision: Revision;
  /** Set if the formatter failed. What it did write still counts. */
  problem?: string;
}

/** A saved attempt after `--tidy`, or else after the project's formatter. It is done in `clone`, which it restores. */
export async function tidy(
  context: RunContext,
  clone: Clone,
  formatter: Formatter | undefined,
  { start, revision }: { start: Revision; revision: Revision },
): Promise<Tidied> {
  const command = context.settings.tidy;
  let result: CommandResult | undefined;
  try {
    if (command) {
      await context.prepare(clone, revision);
      result = await context.toolContext(clone, { keep: 'tail' }).run(command);
    } else if (formatter) {
      result = await format(context, clone, formatter, start, revision);
    }
  } catch (error) {
    // The judge meets the same failure, and reports it.
    if (!(error instanceof InstallError)) throw error;
  }
  if (!result || result.ending === 'aborted') return { revision };
  const { tree, excess } = await clone.snapshot();
  context.distrust(clone);
  const isNew = tree !== revision.tree && excess === undefined;
  const name = command ? `--tidy \`${command}\`` : formatter?.name;
  return {
    revision: isNew ? await context.committer.unsigned(tree, [start.commit], 'ralph: attempt\n') : revision,
    ...(!succeeded(result) && {
      problem: `${name} ${describeEnding(result)}; the attempt is judged as it is.\n${excerpt(outputOf(result), 1000)}`,
    }),
  };
}

/** Only files that were formatted before: in any other, the fix would drown in changes of layout. */
async function format(
  context: RunContext,
  clone: Clone,
  formatter: Formatter,
  start: Revision,
  revision: Revision,
): Promise<CommandResult | undefined> {
  const { repository } = context;
  const formatAt = async (at: Revision, paths: readonly string[]): Promise<CommandResult | undefined> => {
    if (paths.length === 0) return undefined;
    await context.prepare(clone, at);
    const files = paths.map((path) => fromFolder(repository, path));
    return formatter.format(context.toolContext(clone, { keep: 'tail' }), files);
  };
  const differences = await diffTrees(repository.git, start.tree, revision.tree);
  // A formatter would write through a link.
  const files = differences.filter(
    ({ before, after }) => after && [before, after].every((it) => !it || it.mode.startsWith('100')),
  );
  const tried = await formatAt(
    start,
    files.flatMap(({ before }) => before?.path ?? []),
  );
  const untidy = new Set(tried && (await clone.files.edits()));
  return formatAt(
    revision,
    files.flatMap(({ before, after }) => (after && !(before && untidy.has(before.path)) ? after.path : [])),
  );
}
