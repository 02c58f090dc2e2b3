import { type Layout, rootOf } from './layouts';

/** The folders above a path, outermost first, each with its closing slash. */
function foldersAbove(path: string): string[] {
  const folders = [''];
  for (let end = path.indexOf('/'); end >= 0; end = path.indexOf('/', end + 1))
    folders.push(path.slice(0, end + 1));
  return folders;
}

/** The top folders of the dumps in one input. They may lie at any depth, and their files may come in any order. */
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
   * The layout of the dump that a path is in. The outermost dump wins, so the older Insights archives inside
   * a must-gather are ignored. Files directly in a dump's top folder have no layout, since people put their
   * own there.
   */
  layoutOver(path: string): Layout | undefined {
    const folders = foldersAbove(path.toLowerCase()).slice(0, -1);
    return folders.map((folder) => this.layouts.get(folder)).find(Boolean);
  }
}
