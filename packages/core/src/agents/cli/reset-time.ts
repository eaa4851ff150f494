const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;
const UNITS: Record<string, number> = { d: DAY, h: HOUR, m: MINUTE, s: 1000 };
const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];

const EPOCH = /(?:resets_?at\\?":\s?|limit reached\|)(\d{10})\b/i;
const SECONDS = /resets_in_seconds\\?":\s?(\d{1,8})\b/i;
const AMOUNT =
  /(\d{1,7}(?:\.\d{1,12})?) ?(ms|d(?:ays?)?|h(?:(?:ou)?rs?)?|m(?:in(?:ute)?s?)?|s(?:ec(?:ond)?s?)?)(?![a-z])/gi;
const WAIT = new RegExp(`(?:again|retry|resets?) (?:in|after) ~?((?:${AMOUNT.source}(?:,? (?:and )?)?){1,4})`, 'i');
const CLOCK = new RegExp(
  String.raw`(?:again|resets?)(?: at| on)? (?:(?<month>${MONTHS.join('|')})[a-z]{0,6} (?<day>\d\d?)(?:st|nd|rd|th)?,?(?: (?<year>\d{4}),?)?(?: at)? )?` +
    String.raw`(?<hour>\d\d?)(?=:|\s?[ap]m)(?::(?<minute>\d\d))?\s?(?<half>[ap]m)?(?: \((?<zone>[\w/+-]{1,40})\)| (?<utc>UTC))?`,
  'i',
);

/** When a limit lifts, in milliseconds since 1970, from any of the ways in which the CLIs say it. */
export function resetTime(text: string, now: number): number | undefined {
  const epoch = EPOCH.exec(text)?.[1];
  if (epoch) return Number(epoch) * 1000;
  const seconds = SECONDS.exec(text)?.[1];
  const wait = seconds ? `${seconds}s` : WAIT.exec(text)?.[1];
  if (wait) return now + lengthOf(wait);
  const clock = CLOCK.exec(text)?.groups;
  return clock && nextOnClock(clock, now);
}

function lengthOf(wait: string): number {
  return [...wait.toLowerCase().matchAll(AMOUNT)].reduce(
    (total, [, amount, unit = '']) => total + Number(amount) * (unit === 'ms' ? 1 : (UNITS[unit.charAt(0)] ?? 0)),
    0,
  );
}

function nextOnClock(clock: Record<string, string | undefined>, now: number): number | undefined {
  const wallClock = wallClockIn(clock.zone ?? clock.utc);
  if (!wallClock) return undefined;
  const today = new Date(wallClock(now));
  const afternoon = clock.half?.toLowerCase() === 'pm' ? 12 : 0;
  const hour = clock.half ? (Number(clock.hour) % 12) + afternoon : Number(clock.hour);
  const minute = Number(clock.minute ?? 0);
  const year = Number(clock.year ?? today.getUTCFullYear());
  const { month, day } = clock;
  const stated = (clock.year ? [0] : [-1, 0, 1])
    .map((step) =>
      month
        ? Date.UTC(year + step, MONTHS.indexOf(month.toLowerCase()), Number(day), hour, minute)
        : Date.UTC(year, today.getUTCMonth(), today.getUTCDate() + step, hour, minute),
    )
    .map((wall) => {
      // The zone's offset may change between now and then, so it is taken again near the answer.
      const guess = wall - (wallClock(wall) - wall);
      return wall - (wallClock(guess) - guess);
    })
    .find((time) => time > now - HOUR);
  if (stated === undefined || stated > now) return stated;
  // The CLIs leave out the seconds. A time that has just passed means this minute, or is stale; never tomorrow.
  return stated + MINUTE > now ? stated + MINUTE : undefined;
}

/** Maps a moment to what a clock in the zone shows, read as if it were UTC. No zone means the local one. */
function wallClockIn(timeZone: string | undefined): ((time: number) => number) | undefined {
  try {
    // Swedish dates are written as in ISO 8601.
    const format = new Intl.DateTimeFormat('sv-SE', { timeZone, dateStyle: 'short', timeStyle: 'medium' });
    return (time) => Date.parse(`${format.format(time).replace(' ', 'T')}Z`);
  } catch {
    return undefined;
  }
}
