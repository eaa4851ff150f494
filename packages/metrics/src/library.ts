// The package's main entry. It is core's, except that every run gets the built-in guards, of which core knows nothing.
import * as core from '@ralph/core';
import { withBuiltInGuards } from './thread/plugins.js';
import { withUpgrade } from './thread/upgrade.js';

export * from '@ralph/core';

export const converge: typeof core.converge = async (options) => core.converge(withBuiltInGuards(withUpgrade(options)));

export const audit: typeof core.audit = async (options = {}) => core.audit(withBuiltInGuards(options));
