const MIB = 2 ** 20;
const GIB = 2 ** 30;

/** docs/dumps.md states these. */
export const LIMITS = {
  /** Files and folders in one input, logs included. */
  entries: 1_000_000,
  folderDepth: 64,
  /** One archive when unpacked, logs included. */
  archiveBytes: 500 * GIB,
  /** The files of one archive that are kept for parsing, as they are and as held in memory. */
  neededBytes: 4 * GIB,
  heldBytes: 256 * MIB,
  /** One YAML or JSON file. */
  fileBytes: 256 * MIB,
  values: 20_000_000,
  nesting: 100,
  /** How many times its own size YAML aliases may make a file. */
  aliasGrowth: 10,
} as const;

export const sizeText = (bytes: number): string =>
  bytes >= GIB ? `${Number((bytes / GIB).toFixed(1))} GiB` : `${Math.round(bytes / MIB)} MiB`;

export const countText = (count: number): string => count.toLocaleString('en-US');
