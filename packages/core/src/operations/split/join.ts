import { halve } from '../../goal/batch.js';

/** Parts that go together, and why the first of them failed alone. */
export interface Joined<Part> {
  parts: Part[];
  why: string[];
}

/**
 * Joins each part that fails alone with as few others as make it pass. All the parts together must pass. It takes a few
 * trials for each part that is needed, however many there are.
 */
export async function joinFailing<Part>(
  all: readonly Part[],
  problemOf: (parts: readonly Part[]) => Promise<string | undefined>,
): Promise<Joined<Part>[]> {
  type Group = Joined<Part>;
  const passes = async (groups: readonly Group[]): Promise<boolean> =>
    (await problemOf(groups.flatMap(({ parts }) => parts))) === undefined;
  /** Those of `others` that `fixed` needs, given that it passes with them all. */
  const needed = async (fixed: readonly Group[], others: readonly Group[]): Promise<Group[]> => {
    if (others.length === 0 || (await passes(fixed))) return [];
    if (others.length === 1) return [...others];
    const [first, second] = halve(others);
    const fromSecond = await needed([...fixed, ...first], second);
    return [...(await needed([...fixed, ...fromSecond], first)), ...fromSecond];
  };

  let groups = all.map((part): Group => ({ parts: [part], why: [] }));
  for (const group of [...groups]) {
    const problem = groups.includes(group) ? await problemOf(group.parts) : undefined;
    if (problem === undefined) continue;
    const members = [
      group,
      ...(await needed(
        [group],
        groups.filter((other) => other !== group),
      )),
    ];
    const joined = {
      parts: members.flatMap(({ parts }) => parts),
      why: [problem, ...members.flatMap(({ why }) => why)],
    };
    groups = [...groups.filter((other) => !members.includes(other)), joined];
  }
  return groups;
}
