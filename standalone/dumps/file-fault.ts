/** What is wrong with a file, worded to follow its name: "is empty". */
export class FileFault extends Error {}

const SYSTEM_FAULTS: Record<string, string> = {
  ENOENT: 'does not exist',
  ENOTDIR: 'does not exist',
  EACCES: 'cannot be read: permission denied',
  EPERM: 'cannot be read: permission denied',
  ELOOP: 'is a link that leads in a circle',
  ENAMETOOLONG: 'has too long a name',
};

/** The message for a bad file or a file system error. Any other error is a bug, and is thrown again. */
export function faultText(error: unknown): string {
  if (error instanceof FileFault) return error.message;
  const { code, syscall } = error as NodeJS.ErrnoException;
  if (code === undefined || syscall === undefined) throw error;
  return SYSTEM_FAULTS[code] ?? `cannot be read (${code})`;
}
