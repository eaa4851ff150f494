import { withoutReview } from '../report/markdown-review.js';

/** GitHub refuses more than 65,536, and a marker follows. */
const MOST_CHARACTERS = 65_400;
/** Leaves room for what people write above it. */
export const REPORT_CHARACTERS = 60_000;

const MARKER = /^(?=<!-- ralph run [\w-]+ -->$)/m;
const DROPPED = '\n\n_Older runs are left out for lack of room. The edit history of this description has them._';

/**
 * A pull request's description with one more run in it. A reviewer gets the commits of every night, so the reports of
 * earlier ones stay, newest first, while there is room. So does any text above them. Only the latest report keeps
 * its list of places, which covers the whole branch.
 */
export function describeRuns(earlier: string, run: string, report: string): string {
  const marker = `<!-- ralph run ${run} -->`;
  const parts = `\n${earlier.replaceAll('\r\n', '\n').replace(DROPPED, '')}`.split(MARKER).map((part) => part.trim());
  const [intro = '', ...reports] = parts;
  // A report may quote such a line.
  const latest = `${marker}\n\n${report.trim().replace(/^<!-- ralph run /gm, ' $&')}`;
  const room = MOST_CHARACTERS - DROPPED.length;
  let text = `${intro.slice(0, Math.max(room - latest.length - 2, 0))}\n\n${latest}`.trimStart().slice(0, room);
  for (const older of reports.filter((each) => !each.startsWith(marker)).map(withoutReview)) {
    if (text.length + older.length + 2 > room) return text + DROPPED;
    text += `\n\n${older}`;
  }
  return earlier.includes(DROPPED.trim()) ? text + DROPPED : text;
}
