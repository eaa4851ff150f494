import { join } from 'node:path';
import { openRepository } from '@ralph/core/internal';
import { requireRun } from '../account/choose.js';
import type { Flags } from '../config/options.js';
import { markdownReport } from '../report/markdown.js';
import { htmlReport } from '../report/page/page.js';
import { isMarkdown, writeReport } from '../report/write.js';
import { print } from '../text/terminal.js';
import { readCurrentAccount } from './current-review.js';

/** Unless told otherwise it writes beside the journal, and so leaves the checkout alone. */
export async function report(flags: Flags): Promise<number> {
  const repository = await openRepository(process.cwd());
  const record = requireRun(repository, flags);
  const account = await readCurrentAccount(repository, record);
  const options = { all: flags.all === true };
  if (flags.out === '-') {
    print((await markdownReport(repository, account, options)).trimEnd());
    return 0;
  }
  const file = typeof flags.out === 'string' ? flags.out : join(record.folder, 'report.html');
  const text = await (isMarkdown(file)
    ? markdownReport(repository, account, options)
    : htmlReport(repository, account));
  print(`Wrote ${writeReport(file, text)}`);
  return 0;
}
