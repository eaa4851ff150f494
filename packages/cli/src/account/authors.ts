import { posix } from 'node:path';
import { groupBy, type Repository } from '@ralph/core/internal';
import type { ReviewItem } from './places.js';

/**
 * Gives each place the last commit that wrote its line or, failing that, its file. A review of the whole branch knows
 * only the tip, and a blame is too slow for views that do not show the commit.
 */
export async function withCommits(
  { git }: Repository,
  { base, tip, folder }: { base: string; tip: string; folder: string },
  places: readonly ReviewItem[],
): Promise<ReviewItem[]> {
  const range = `${base}..${tip}`;
  const log = await git.text([
    'log',
    '--no-merges',
    '--no-renames',
    '--format=%x01%H',
    '--name-only',
    '-z',
    range,
    '--',
  ]);
  const edits = log.split('\x01').flatMap((entry) => {
    const [commit = '', ...paths] = entry.split(/\0\n?/);
    return paths.map((path) => ({ commit, path }));
  });
  const editsOf = groupBy(edits, ({ path }) => path);
  const found = new Map<ReviewItem, string | undefined>();
  for (const [path, own] of groupBy(places, ({ file }) => posix.join(folder, file))) {
    const commits = editsOf.get(path)?.map(({ commit }) => commit) ?? [];
    const blame = commits.length > 1 && (await git.maybe(['blame', '-p', '--ignore-revs-file=', range, '--', path]));
    const lines = [...(blame || '').matchAll(/^([0-9a-f]{40,}) \d+ (\d+)/gm)];
    const byLine = new Map(lines.map(([, commit, line]) => [Number(line), commit]));
    for (const place of own) found.set(place, commits.find((it) => it === byLine.get(place.line)) ?? commits[0]);
  }
  return places.map((place) => ({ ...place, commit: found.get(place) ?? place.commit }));
}
