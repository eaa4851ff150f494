import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

/** `RALPH_CHROMIUM` names a browser that is not on the PATH. */
export const CHROMIUM =
  process.env.RALPH_CHROMIUM ??
  NAMES.flatMap((name) => (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name))).find(
    existsSync,
  );

export function launchBrowser() {
  if (!CHROMIUM) throw new Error('No Chromium was found. Install it, or name it in RALPH_CHROMIUM.');
  const args = ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update'];
  return chromium.launch({ executablePath: CHROMIUM, args });
}
