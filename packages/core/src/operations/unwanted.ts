// Finds the work that a person names to `ralph drop`, and the tree that is left without it.
import { posix } from 'node:path';
import { RalphError } from '../base/errors.js';
import { indent, plural, some } from '../base/text.js';
import { moveSpots, parsePlace, readFineChanges, type Spot, withNotedCode } from '../history/spots.js';
import { takeBack } from '../history/take-back.js';
import { undoingsIn } from '../history/undoings.js';
import { type Repository, resolveCommit } from '../workspace/repository.js';
import { isReviewing, type ResultBranch } from './with-clones.js';

export interface Unwanted {
  /** One commit, or any number of places. */
  what: readonly string[];
  /** The commit at which the places' lines are counted. By default that is the branch's tip. */
  at?: string | undefined;
}

interface Remainder {
  tree: string;
  /** Those that lose work, newest first. */
  commits: string[];
  /** Follows "drop" in a commit's subject. */
  title: string;
}

export async function withoutUnwanted(
  repository: Repository,
  unwanted: Unwanted,
  found: ResultBranch,
): Promise<Remainder> {
  const { name, branch, tip } = found;
  // A reviewer may well have the very commits checked out that are to be dropped.
  const others = [`--exclude=${name}*`, '--branches', `--exclude=*/${name}*`, '--remotes'];
  const unmerged = [tip.commit, '--not', ...((await isReviewing(repository, name)) ? others : ['HEAD'])];
  const word = unwanted.what.find((each) => !parsePlace(each));
  if (word === undefined) return withoutPlaces(repository, unwanted, found, unmerged);

  const commit = await resolveCommit(repository, word);
  if (!commit)
    throw refusal(
      `${word} is neither a commit, nor FILE:LINE, nor ./FILE. \`ralph log\` lists the commits, and \`ralph diff --review\` the places.`,
    );
  if (unwanted.what.length > 1)
    throw refusal(`${word} is a commit, which is dropped alone. Drop the others separately.`);
  if (!(await repository.git.text(['rev-list', '--no-merges', ...unmerged, '--'])).includes(commit))
    throw refusal(
      `${word} is not among the commits that ${branch} adds to yours, or is a merge. If it is merged already, use \`git revert\`, which counts as a drop.`,
    );
  const taken = await takeBack(repository, commit, tip);
  if (taken.kind === 'overwritten') throw await dependents(repository, 'change the same lines', taken.by);
  return { tree: taken.tree, commits: [commit], title: commit.slice(0, 8) };
}

/** A review compares the tip with the base, so a place means what any of the branch's commits did there. */
async function withoutPlaces(
  repository: Repository,
  unwanted: Unwanted,
  { branch, tip }: ResultBranch,
  unmerged: readonly string[],
): Promise<Remainder> {
  let spots = await spotsOf(repository, unwanted, tip.commit, unmerged);
  let { tree } = tip;
  const commits: string[] = [];
  // Taking back an earlier drop of a place would bring the work back.
  const passed = new Set((await undoingsIn(repository, unmerged)).map(({ commit }) => commit));
  for (const commit of await commitsAt(repository, spots, unmerged)) {
    if (passed.has(commit)) continue;
    const taken = await takeBack(repository, commit, { commit: tip.commit, tree }, spots);
    if (taken.kind === 'overwritten') throw await dependents(repository, 'change the same lines', taken.by);
    const done = new Set([...taken.found].map(({ name }) => name));
    const left = spots.map((spot) => (done.has(spot.name) ? { ...spot, name: undefined } : spot));
    spots = moveSpots(left, await readFineChanges(repository, tree, taken.tree));
    if (taken.tree !== tree) commits.push(commit);
    tree = taken.tree;
  }
  const idle = spots.find(({ name }) => name !== undefined);
  if (idle)
    throw refusal(
      `${branch} changes nothing at ${idle.name}. Lines are counted as that branch has them, which is how \`ralph diff\` shows them.`,
    );
  const [first, ...rest] = unwanted.what.flatMap((word) => namesOf(word));
  const more = rest.length > 0 ? ` and ${plural(rest.length, 'other place')}` : '';
  return { tree, commits, title: `the change at ${first?.name}${more}` };
}

function namesOf(word: string): { file: string; line: number; name: string }[] {
  const { file = '', lines = [] } = parsePlace(word) ?? {};
  return lines.map((line) => ({ file, line, name: line > 0 ? `${file}:${line}` : file }));
}

async function spotsOf(
  repository: Repository,
  { what, at }: Unwanted,
  tip: string,
  unmerged: readonly string[],
): Promise<Spot[]> {
  const counted = at === undefined ? tip : await resolveCommit(repository, at);
  if (!counted) throw refusal(`--at names ${at}, which is no commit of this clone. Fetch the branch first.`);
  const spots = what.flatMap(namesOf).map(({ file, line, name }) => {
    return { path: posix.join(repository.folder, file.replaceAll('\\', '/')), line, name };
  });
  const base = /^-(\w+)/m.exec(await repository.git.text(['rev-list', '--boundary', ...unmerged, '--']))?.[1] ?? tip;
  const noted = withNotedCode(spots, await readFineChanges(repository, base, counted));
  return moveSpots(noted, await readFineChanges(repository, counted, tip));
}

/** The commits that touched these files, under any name that they have had. Newest first. */
async function commitsAt({ git }: Repository, spots: readonly Spot[], unmerged: readonly string[]): Promise<string[]> {
  const paths = new Set(spots.map(({ path }) => path));
  // With -m, a merge shows the renames that it brought from the user's branch.
  const commits = await git.text(['rev-list', '--topo-order', ...unmerged, '--']);
  const listing = ['diff-tree', '--stdin', '-r', '-m', '-M', '--name-status', '-z'];
  const fields = (await git.text(listing, `${commits}\n`)).split('\0');
  const touching = new Set<string>();
  for (let at = 0, commit = ''; at < fields.length; at++) {
    const field = fields[at] ?? '';
    if (field.length >= 40) commit = field;
    else {
      const names = fields.slice(at + 1, at + (field.startsWith('R') ? 3 : 2));
      at += names.length;
      if (!names.some((name) => paths.has(name))) continue;
      for (const name of names) paths.add(name);
      touching.add(commit);
    }
  }
  const own = await git.text(['rev-list', '--no-merges', '--topo-order', ...unmerged, '--']);
  return own.split('\n').filter((commit) => touching.has(commit));
}

function refusal(problem: string): RalphError {
  return new RalphError('invalid-option', problem);
}

export async function dependents(repository: Repository, how: string, commits: readonly string[]): Promise<RalphError> {
  const list = await listCommits(repository, commits);
  return new RalphError(
    'invalid-option',
    `Nothing was dropped, because later commits depend on it: they ${how}.\n${list}\nDrop those first, newest first.`,
  );
}

export async function listCommits({ git }: Repository, commits: readonly string[]): Promise<string> {
  const lines = await git.text(
    ['log', '--no-walk', '--stdin', '--abbrev=8', '--format=%h %s'],
    `${commits.join('\n')}\n`,
  );
  return indent(some(lines.split('\n'), 20).join('\n'));
}
