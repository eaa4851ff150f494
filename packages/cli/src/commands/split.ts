import { plural } from '@ralph/core/base';
import { describeOwners, type Part, splitBranch } from '@ralph/core/internal';
import * as z from 'zod';
import { auditMarkdown } from '../audit/report.js';
import { readResult } from '../audit/result.js';
import { badInput } from '../base/errors.js';
import type { Flags } from '../config/options.js';
import { REPORT_CHARACTERS } from '../nightly/description.js';
import type { Offered } from '../nightly/offer.js';
import { fetchParts, proposeParts, pushBranch } from '../nightly/parts.js';
import { byOwner, byPackage } from '../owners/ownership.js';
import { code } from '../report/markdown-text.js';
import { type Line, printJson, printLines } from '../text/terminal.js';
import { openTarget } from './result-branch.js';

const ownFlags = z.object({
  by: z.enum(['owner', 'package'], {
    error: 'Say how to cut: --by owner (CODEOWNERS) or --by package (workspace packages).',
  }),
  maxOpen: z.string().regex(/^\d+$/, '--max-open must be a whole number.').transform(Number).default(5),
});

export async function split({ by, maxOpen, ...flags }: Flags): Promise<number> {
  const { data: own, error } = ownFlags.safeParse({ by, maxOpen });
  if (!own) throw badInput(error.issues.map(({ message }) => message).join('\n'));
  const { repository, job, pushing, request } = await openTarget(flags, 'needed');
  const result = await splitBranch(request(fetchParts), (own.by === 'owner' ? byOwner : byPackage)(repository));

  const report = async ({ audit, commit, joined }: Part): Promise<string> => {
    const about = {
      baseName: pushing?.base ?? 'the base',
      metrics: [job.options.metric ?? []].flat().map(({ name }) => name),
    };
    const shown = await readResult(repository, audit, about);
    const intro = [`One part of ${code(result.branch)}, judged alone.`, ...joined.map((why) => code(why, 600))].join(
      '\n\n',
    );
    return `${intro}\n\n${auditMarkdown({ ...shown, head: commit, review: { ...shown.review, dropFrom: { branch: result.branch, tip: result.tip } } }, false, REPORT_CHARACTERS - intro.length)}`;
  };
  let offered = new Map<string, Offered>();
  if (pushing) {
    const { remote, base } = pushing;
    await pushBranch(remote, result.branch, result.tip, result.parts.length === 0);
    for (const { branch, commit } of result.parts) await pushBranch(remote, branch, commit);
    for (const { branch, commit } of result.emptied) await pushBranch(remote, branch, commit, true);
    if (flags.pr) offered = await proposeParts(remote, result, { base, maxOpen: own.maxOpen, report });
  }

  if (job.config.output === 'json') {
    const parts = result.parts.map(({ audit: { before, after }, ...part }) => ({
      ...part,
      before,
      after,
      pullRequest: offered.get(part.branch) ?? null,
    }));
    printJson({ parts });
    return 0;
  }
  const headline =
    result.parts.length > 0 ? `is cut into ${plural(result.parts.length, 'part')}:` : 'adds nothing to your commit.';
  printLines([
    [`${result.branch} ${headline}`],
    ...result.parts.flatMap((part) => describePart(part, offered.get(part.branch))),
  ]);
  return 0;
}

function describePart({ branch, owners, files, joined, audit }: Part, offered: Offered | undefined): Line[] {
  const notes = [...joined.map((why) => `Joined. ${why}`), ...(offered ? describeOffer(offered) : [])];
  return [
    [
      '  ',
      ['bold', branch],
      `  ${audit.before} -> ${audit.after}, ${plural(files.length, 'file')}, ${describeOwners(owners)}`,
    ],
    ...notes.map((note) => [`    ${note}`]),
  ];
}

function describeOffer(offered: Offered): string[] {
  if (offered.kind === 'closed') return [`Not offered again: the same changes were closed in ${offered.url}`];
  if ('url' in offered) return [`Pull request: ${offered.url}`];
  return offered.kind === 'waiting' ? ['Waits until fewer pull requests are open (--max-open).'] : [];
}
