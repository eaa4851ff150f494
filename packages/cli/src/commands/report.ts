import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { messageOf } from '@ralph/core/base';
import { openRepository } from '@ralph/core/internal';
import { requireRun } from '../account/choose.js';
import { badInput } from '../base/errors.js';
import type { Flags } from '../config/options.js';
import { markdownReport } from '../report/markdown.js';
import { htmlReport } from '../report/page/page.js';
import { print } from '../text/terminal.js';

/** Unless told otherwise it writes beside the journal, and so leaves the checkout alone. */
export async function report(flags: Flags): Promise<number> {
  const repository = await openRepository(process.cwd());
  const record = requireRun(repository, flags);
  const options = { all: flags.all === true };
  if (flags.out === '-') {
    print((await markdownReport(repository, record, options)).trimEnd());
    return 0;
  }
  const path = typeof flags.out === 'string' ? resolve(flags.out) : join(record.folder, 'report.html');
  const text = await (/\.(md|markdown)$/i.test(path)
    ? markdownReport(repository, record, options)
    : htmlReport(repository, record));
  try {
    mkdirSync(dirname(path), { recursive: true });
    // Not by a rename, which would replace a link or a device instead of writing to it.
    writeFileSync(path, text);
  } catch (cause) {
    const message = `Could not write the report to ${path}: ${messageOf(cause)}\nGive --out a file, such as report.html.`;
    throw badInput(message, { cause });
  }
  print(`Wrote ${path}`);
  return 0;
}
