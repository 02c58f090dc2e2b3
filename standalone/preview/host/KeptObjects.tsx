import { CodeBlock, CodeBlockCode, Content, List, ListItem, PageSection } from '@patternfly/react-core';
import { dump } from 'js-yaml';
import * as React from 'react';
import { Link } from 'react-router-dom-v5-compat';
import { keptFields } from '../../../src/cluster/kept-fields';
import { API_RESOURCES, type ApiKind } from '../../../src/cluster/kinds';
import type { ClusterObject } from '../../../src/cluster/objects';
import { matchesQuery, type Query } from '../../../src/cluster/snapshot';
import { isAllowedQuery } from '../allowed-queries';
import { useK8sWatchResource } from './sdk/useK8sWatchResource';

function pathOf(kind: ApiKind, { metadata: { namespace, name } }: ClusterObject): string {
  const { group, version } = API_RESOURCES[kind];
  return `/k8s/${namespace ? `ns/${namespace}` : 'cluster'}/${group || 'core'}~${version}~${kind}/${name}`;
}

/** Null while loading. Most kinds are served only as lists, from which the wanted ones are picked. */
function useObjects(query: Query<ApiKind>): ClusterObject[] | null {
  const { kind, namespace } = query;
  const served = [query, { kind, namespace }].find(
    (each: Query<ApiKind>) => !each.labels && isAllowedQuery(each),
  );
  const name = served === query ? query.name : undefined;
  const { group, version } = API_RESOURCES[kind];
  const [data, loaded, error] = useK8sWatchResource(
    served ? { groupVersionKind: { group, version, kind }, namespace, name, isList: !name } : null,
  );
  if (!loaded && !error) return null;
  const objects = [data].flat() as (Partial<ClusterObject> | null | undefined)[];
  return objects
    .filter((each): each is ClusterObject => Boolean(each?.metadata))
    .filter((each) => matchesQuery(query, each));
}

/** One object as YAML, or a list of links to several. */
export function KeptObjects({ query }: { query: Query<ApiKind> }): React.ReactElement | null {
  const objects = useObjects(query);
  if (!objects) return null;
  const [first] = objects;
  return (
    <PageSection data-test="kept-objects">
      {!first && <Content component="p">The preview has nothing to show for this.</Content>}
      {first && query.name !== undefined && (
        <CodeBlock>
          <CodeBlockCode>{dump(keptFields(query.kind, first))}</CodeBlockCode>
        </CodeBlock>
      )}
      {first && query.name === undefined && (
        <List isPlain>
          {objects.map((object) => (
            <ListItem key={pathOf(query.kind, object)}>
              <Link to={pathOf(query.kind, object)}>{object.metadata.name}</Link>
            </ListItem>
          ))}
        </List>
      )}
    </PageSection>
  );
}
