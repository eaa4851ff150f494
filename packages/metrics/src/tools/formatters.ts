import { configsOf, named, type Tool } from '../contracts/tool.js';

export const prettier: Tool = {
  runs: named('prettier'),
  readsOnly: true,
  configFiles: configsOf('prettier'),
  formatter: {
    name: 'Prettier',
    words: ['prettier', '--write', '--ignore-unknown', '--no-error-on-unmatched-pattern'],
    chosenBy: /^(?:\.prettierrc(?:\.\w+)?|prettier\.config\.\w+)$/,
  },
};

export const dprint: Tool = {
  runs: named('dprint'),
  readsOnly: true,
  configFiles: /^dprint\.jsonc?$/,
  formatter: { name: 'dprint', words: ['dprint', 'fmt', '--allow-no-files'], chosenBy: /^\.?dprint\.jsonc?$/ },
};

const OXFMT_CONFIG = /^(?:\.oxfmtrc\.jsonc?|oxfmt\.config\.\w+)$/;

export const oxfmt: Tool = {
  runs: named('oxfmt'),
  readsOnly: true,
  configFiles: OXFMT_CONFIG,
  formatter: { name: 'Oxfmt', words: ['oxfmt', '--no-error-on-unmatched-pattern'], chosenBy: OXFMT_CONFIG },
};
