export interface Settings {
  retries: number;
  delay: number;
  name?: string;
}

const DEFAULTS = { retries: 3, delay: 100 };

export function parseSettings(text): Settings {
  const raw = JSON.parse(text);
  return { ...DEFAULTS, ...raw };
}

export function readSetting(key: string): number {
  return DEFAULTS[key];
}

export function title(settings: Settings): string {
  return settings.name.toUpperCase();
}

export function parseDuration(text: string): number {
  const match = /^(\d+)(ms|s)$/.exec(text);
  return Number(match[1]) * (match[2] === 's' ? 1000 : 1);
}

export function merge(target, source) {
  for (const key of Object.keys(source)) {
    if (typeof source[key] === 'object' && target[key]) merge(target[key], source[key]);
    else target[key] = source[key];
  }
  return target;
}
