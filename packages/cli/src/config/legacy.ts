const CHECK_KEYS = ['build', 'typecheck', 'test', 'lint'];

export interface LegacyConfig {
  checks: string[];
  reminders: string[];
}

/** The `.ralph/config` of ralph-loop: unquoted `key=value` lines anywhere, and a `[reminders]` section of free text. */
export function parseLegacyConfig(text: string): LegacyConfig {
  const commands = new Map<string, string>();
  const reminders: string[] = [];
  let section = '';
  for (const line of text.split(/\r\n?|\n/).map((each) => each.trim())) {
    const equals = line.indexOf('=');
    const key = line.slice(0, Math.max(equals, 0)).trim().toLowerCase();
    if (line.startsWith('[')) section = line.toLowerCase().replace(/\s/g, '');
    else if (CHECK_KEYS.includes(key)) commands.set(key, commands.get(key) || line.slice(equals + 1).trim());
    else if (section === '[reminders]' && line) reminders.push(line);
  }
  return { checks: CHECK_KEYS.flatMap((key) => commands.get(key) || []), reminders };
}
