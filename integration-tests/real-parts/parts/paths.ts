import path from 'node:path';

export const ROOT = path.resolve(import.meta.dirname, '../../..');
export const CHART = path.join(ROOT, 'charts/update-status-plugin');
export const PLUGIN_BUILD = path.join(ROOT, 'dist/plugin');
export const CLI = path.join(ROOT, 'dist/cli/update-status.mjs');
export const CRDS = process.env.OPENSHIFT_CRDS ?? path.resolve(ROOT, '../shared/crds');
