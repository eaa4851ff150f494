import type { Guard } from '@ralph/core';

/** Tells a reviewer where to look. It never objects, and its code is loaded only for an attempt that would land. */
export const evidence: Guard = {
  name: 'evidence',
  informsOnly: true,
  async inspect(context) {
    const { gather } = await import('./gather.js');
    return { evidence: await gather(context) };
  },
};
