import { RalphError } from '../../base/errors.js';
import { oneLine } from '../../base/text.js';
import type { RunContext } from '../../context/run-context.js';
import { groupBy } from '../../goal/batch.js';
import type { Inspection } from '../../goal/policy.js';
import { commitMessage, describeGain } from '../../history/message.js';
import { chooseStart, readBase } from '../../history/start.js';
import { basesOf } from '../../journal/runs.js';
import { type Audit, Judge } from '../../judge/judge.js';
import { moveBranch, partPrefix } from '../../workspace/branch.js';
import type { Revision } from '../../workspace/commits.js';
import { fromFolder, isAncestor } from '../../workspace/repository.js';
import { apply, type Difference, diffTrees, pathsOf } from '../../workspace/trees.js';
import { type CloneRequest, isReviewing, type ResultBranch, withResultBranch } from '../with-clones.js';
import { joinFailing } from './join.js';
import { partBranch, updatePart } from './part-branch.js';

export interface Part {
  branch: string;
  commit: string;
  owners: string[];
  files: string[];
  /** Why it holds the files of several owners, if it does. */
  joined: string[];
  audit: Audit;
}

export interface Split {
  branch: string;
  tip: string;
  parts: Part[];
  /** Branches of earlier parts that are no longer parts. Each now adds nothing of Ralph's to the base. */
  emptied: { branch: string; commit: string }[];
}

/** Gives the owners of a path, which starts at the root, as the base commit has them. */
export type Ownership = (base: string) => Promise<(path: string) => readonly string[]>;

interface Share {
  owners: readonly string[];
  differences: readonly Difference[];
}

/** Cuts the result into branches from the user's commit, each of which passes alone. */
export function splitBranch(request: CloneRequest, ownership: Ownership): Promise<Split> {
  return withResultBranch(request, async (context, found) => {
    const { repository, committer, logger } = context;
    if (await isReviewing(repository, found.name))
      throw new RalphError(
        'invalid-option',
        `Parts start from your commit, and that is on ${found.branch} or one of its parts. Switch to the branch that they are to be merged into.`,
      );
    const { base, tip } = await withBaseMerged(context, found);
    const ownersOf = await ownership(base.commit);
    const differences = await diffTrees(repository.git, base.tree, tip.tree);
    const shares = sharesOf(differences, ownersOf);

    const judge = await Judge.open(context, { ...base, isOwn: true });
    const revisionOf = async (some: readonly Share[]): Promise<Revision> =>
      committer.unsigned(
        await apply(
          repository,
          base.tree,
          some.flatMap((share) => share.differences),
        ),
        [base.commit],
        'ralph: part\n',
      );
    const known = new Map<string, Audit>();
    const auditOf = async (some: readonly Share[]): Promise<Audit> => {
      const revision = await revisionOf(some);
      logger.status(`Judging the part of ${describeOwners(some.flatMap(({ owners }) => owners))}`);
      const audit = known.get(revision.tree) ?? (await judge.audit(revision, 'checks'));
      known.set(revision.tree, audit);
      return audit;
    };
    const objectionsTo = async (some: readonly Share[]): Promise<Inspection['objections']> =>
      (await auditOf(some)).inspection.objections;
    // What guards hold against the whole, such as a person's own commit, is no fault of the cut.
    const standing = shares.length > 0 ? await objectionsTo(shares) : [];
    const broken = standing.find(({ guard }) => guard === 'check' || guard === 'metric');
    if (broken)
      throw new RalphError(
        'check-fails',
        `${found.branch} does not pass as a whole, so no part can be trusted to. ${broken.reason}`,
      );
    const groups = await joinFailing(shares, async (some) => {
      const [first] = (await objectionsTo(some)).filter(
        (each) => !standing.some(({ guard, file }) => guard === each.guard && file === each.file),
      );
      const place = first?.file ? `${first.file}: ` : '';
      return (
        first &&
        `The part of ${describeOwners(some.flatMap(({ owners }) => owners))} fails alone. ${place}${oneLine(first.reason, 400)}`
      );
    });

    const parts: Part[] = [];
    for (const { parts: members, why } of groups) {
      const owners = [...new Set(members.flatMap((share) => share.owners))].sort();
      // Two parts can have the same owners between them, but never the same list of shares.
      const branch = partBranch(found.name, members.map((share) => share.owners.join(' ').toLowerCase()).sort());
      const files = pathsOf(members.flatMap((share) => share.differences)).map((path) => fromFolder(repository, path));
      const revision = await revisionOf(members);
      const audit = await withEvidence(judge, await auditOf(members), revision);
      const commit = await updatePart(context, judge, {
        branch,
        base,
        tree: revision.tree,
        message: messageOf(audit, owners, files),
      });
      parts.push({ branch, commit, owners, files, joined: why, audit });
    }
    return {
      branch: found.branch,
      tip: tip.commit,
      parts,
      emptied: await emptyOthers(context, judge, found.name, base, parts),
    };
  });
}

/** The guards and the checks have seen this part already, so only its evidence is still to be gathered. */
async function withEvidence(judge: Judge, audit: Audit, revision: Revision): Promise<Audit> {
  const measurement = await judge.measure(revision);
  if (measurement.kind === 'invalid') return audit;
  const { evidence } =
    (await judge.review(judge.start, { ...revision, measurement }, audit.inspection)) ?? audit.inspection;
  return { ...audit, inspection: { ...audit.inspection, evidence } };
}

/** To a forge, names of owners are the same in any case. */
function sharesOf(differences: readonly Difference[], ownersOf: (path: string) => readonly string[]): Share[] {
  const owned = differences.map((difference) => ({
    difference,
    owners: ownersOf((difference.after ?? difference.before)?.path ?? '').toSorted(),
  }));
  const keyOf = (owners: readonly string[]): string[] => owners.map((owner) => owner.toLowerCase()).sort();
  return [...groupBy(owned, ({ owners }) => keyOf(owners).join('\n')).values()].map((own) => ({
    owners: own[0]?.owners ?? [],
    differences: own.map(({ difference }) => difference),
  }));
}

export function describeOwners(owners: readonly string[]): string {
  return [...new Set(owners)].join(', ') || 'no owner';
}

/** Parts that were merged are in the user's commit by now, and must not be cut out again. */
async function withBaseMerged(
  context: RunContext,
  { name, branch, tip }: ResultBranch,
): Promise<{ base: Revision; tip: Revision }> {
  const { repository, committer, logger } = context;
  const tools = { repository, committer, clone: context.clone('judge'), inputs: [], inform: logger.inform };
  const base = await readBase(tools, { dirty: 'ignore', unmeasured: () => true });
  const start = await chooseStart({ ...tools, inform: () => {} }, base, name, { fresh: false, basesOf });
  if (start.branch === branch && start.revision.commit !== tip.commit)
    await moveBranch(repository, branch, tip.commit, start.revision.commit);
  if (start.successor === 'conflict') {
    const remedy = 'Merge your branch into it yourself, or run the goal again, which starts a successor.';
    throw new RalphError('branch-moved', `Your newer work conflicts with ${branch}, so it cannot be split. ${remedy}`);
  }
  return { base, tip: start.revision };
}

function messageOf({ before, after, inspection }: Audit, owners: readonly string[], files: readonly string[]): string {
  const did = `${describeGain(before - (after ?? before), files)}${owners.length > 0 ? ` for ${describeOwners(owners)}` : ''}`;
  const fields = { did, next: '', before, after: after ?? before, agent: 'split', iteration: 1 };
  return commitMessage('ralph: {did}', fields, inspection, []);
}

/** A change that was dropped, or that went to another part, must not stay mergeable on an old branch. */
async function emptyOthers(
  context: RunContext,
  judge: Judge,
  name: string,
  base: Revision,
  parts: readonly Part[],
): Promise<Split['emptied']> {
  const { repository } = context;
  const listed = await repository.git.text([
    'for-each-ref',
    '--format=%(refname:strip=2)',
    `refs/heads/${partPrefix(name)}*`,
  ]);
  const emptied: Split['emptied'] = [];
  for (const branch of listed.split('\n')) {
    if (
      !branch ||
      parts.some((part) => part.branch === branch) ||
      (await isAncestor(repository, `refs/heads/${branch}`, base.commit))
    )
      continue;
    // One that is empty need not follow the base any more.
    const ref = `refs/heads/${branch}`;
    const isEmpty = (await repository.git.try(['diff', '--quiet', '--no-ext-diff', `${base.commit}...${ref}`, '--']))
      .ok;
    const message = 'ralph: nothing is left in this part\n\n';
    const commit = isEmpty
      ? await repository.git.text(['rev-parse', ref])
      : await updatePart(context, judge, { branch, base, tree: base.tree, message });
    emptied.push({ branch, commit });
  }
  return emptied;
}
