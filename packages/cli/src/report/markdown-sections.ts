/** A heading with items, of which any first few are valid Markdown. */
export interface Section {
  head: string;
  items: string[];
  /** Closes a fold, which gets only the room that is left over. */
  tail?: string;
}

/** When room is short, each list gets this many items before any gets more. */
const FIRST_FEW = 10;
const CUT =
  '\n\n_Cut to fit. `ralph report` has the rest, and in any other clone `ralph diff --review --branch NAME` has every place._\n';

export function list(title: string, items: readonly string[]): Section {
  return { head: `### ${title}\n`, items: items.map((item) => `- ${item}`) };
}

/** Takes whole items while there is room: one of each urgent section, a few, the rest of those, then the others. */
export function fit(urgent: Section[], others: Section[], maxCharacters: number): string {
  const sections = [...urgent, ...others].filter(({ items }) => items.length > 0);
  const render = (countOf: (section: Section) => number): string =>
    sections
      .filter((section) => countOf(section) > 0)
      .map((section) => [section.head, ...section.items.slice(0, countOf(section))].join('\n') + (section.tail ?? ''))
      .join('\n\n');
  const whole = `${render(({ items }) => items.length).trimEnd()}\n`;
  if (whole.length <= maxCharacters) return whole;

  const taken = new Map<Section, number>();
  let room = maxCharacters - CUT.length;
  const take = (section: Section, most: number): void => {
    const { head, items, tail = '' } = section;
    for (let at = taken.get(section) ?? 0; at < Math.min(most, items.length); at++) {
      const size = (items[at]?.length ?? 0) + 1 + (at === 0 ? head.length + tail.length + 2 : 0);
      if (size > room) return;
      room -= size;
      taken.set(section, at + 1);
    }
  };
  for (const most of [1, FIRST_FEW]) for (const section of urgent.filter(({ tail }) => !tail)) take(section, most);
  for (const section of sections) take(section, Number.POSITIVE_INFINITY);
  return room < 0 ? '' : `${render((section) => taken.get(section) ?? 0).trimEnd()}${CUT}`;
}
