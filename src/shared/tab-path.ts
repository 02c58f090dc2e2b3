// Apart from console-paths.ts, which would bring every kind's definition into the small chunks.
export const TAB_PATH = '/settings/cluster/update-status';
