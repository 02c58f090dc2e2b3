import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';

/** The doc comment on each entry of the tables in a folder whose names match, by the entry's key. */
export function docComments(folder: string, tables: RegExp): Map<string, string> {
  const comments = new Map<string, string>();
  function visit(node: ts.Node, isInTable: boolean): void {
    const comment = ts.getJSDocCommentsAndTags(node).find(ts.isJSDoc)?.comment;
    if (isInTable && ts.isPropertyAssignment(node) && typeof comment === 'string')
      comments.set(node.name.getText().replaceAll("'", ''), comment.replace(/\s+/g, ' '));
    else node.forEachChild((child) => visit(child, isInTable || isTable(node)));
  }
  const isTable = (node: ts.Node): boolean =>
    ts.isVariableDeclaration(node) && tables.test(node.name.getText());
  for (const file of readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) =>
    name.endsWith('.ts'),
  ))
    visit(
      ts.createSourceFile(file, readFileSync(join(folder, file), 'utf8'), ts.ScriptTarget.Latest, true),
      false,
    );
  return comments;
}
