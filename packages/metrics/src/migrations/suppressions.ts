import { posix } from 'node:path';
import type { Finding } from '@ralph/core';
import { entriesOf } from '../formats/bulk-suppressions.js';
import { isCode, languageOf } from '../languages/index.js';
import { bulkSuppressionsIn } from '../tools/index.js';
import { countedDirectives, toolsOf } from './directives.js';
import type { Migration, OwnFile } from './migration.js';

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
    const tools = toolsOf(cwd);
    const findings: Finding[] = [];
    for (const file of files) {
      if (bulkSuppressionsIn(file.path)) findings.push(...tolerated(file));
      for (const { line, text, tool } of await countedDirectives(ts, file, tools))
        findings.push({ file: file.path, line, code: tool, message: text });
    }
    return findings;
  },
};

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
