/** An error's first line, without control characters. Later lines may quote a kubeconfig and its tokens. */
export function firstLine(error: unknown): string {
  const [line = ''] = (error instanceof Error ? error.message : String(error)).trim().split('\n', 1);
  return line.replace(/\p{Cc}+/gu, ' ').slice(0, 300);
}
