import { type Layout, rootOf } from './layouts';

/** The folders above a path, outermost first, each with its closing slash. */
function foldersAbove(path: string): string[] {
  const folders = [''];
  for (let end = path.indexOf('/'); end >= 0; end = path.indexOf('/', end + 1))
    folders.push(path.slice(0, end + 1));
  return folders;
}

/** The dumps inside one input, which may lie at any depth and show themselves in any order. */
export class Roots {
  private readonly layouts = new Map<string, Layout>();

  notice(path: string): void {
    const root = rootOf(path);
    // Insights archives have a few files in must-gather's layout, but not the other way round.
    if (root && this.layouts.get(root.folder) !== 'insights') this.layouts.set(root.folder, root.layout);
  }

  has(layout: Layout): boolean {
    return [...this.layouts.values()].includes(layout);
  }

  /**
   * The layout that rules a path. The outermost wins, which keeps out the older Insights archives inside
   * a must-gather. Files right at the top of a dump are free of it, since people put their own there.
   */
  layoutOver(path: string): Layout | undefined {
    const folders = foldersAbove(path.toLowerCase()).slice(0, -1);
    return folders.map((folder) => this.layouts.get(folder)).find(Boolean);
  }
}
