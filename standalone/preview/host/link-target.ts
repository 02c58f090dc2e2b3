import { oc } from '../../../src/advice/commands';
import { API_RESOURCES, type ApiKind } from '../../../src/cluster/kinds';
import type { Query } from '../../../src/cluster/snapshot';
import { parseLabelSelector } from '../parse-selectors';
import { KUBERNETES_PATH } from '../preview-state';

/** What a link into the console would show. */
export interface LinkTarget {
  title: string;
  /** Prints the same thing from the real cluster. */
  command: string;
  /** Missing for logs, and for kinds that the tab never reads. */
  query?: Query<ApiKind>;
}

const LOG = new RegExp(`^(?:/k8s/ns|${KUBERNETES_PATH}/api/v1/namespaces)/([^/]+)/pods/([^/]+)/logs?$`);
const RESOURCE = /^\/k8s\/(?:cluster|all-namespaces|ns\/([^/]+))\/([^/]+)(?:\/([^/]+))?/;
const SEARCH = /^\/search\/(?:all-namespaces|ns\/([^/]+))$/;

const command = (
  verb: 'get' | 'logs',
  subject: string,
  ...words: (string | false | null | undefined)[]
): string => oc(verb, subject, ...words.filter((word): word is string => Boolean(word))).line;

function partsOf(pattern: RegExp, pathname: string): (string | undefined)[] {
  const parts = (pattern.exec(pathname) ?? [])
    .slice(1)
    .map((part?: string) => part && decodeURIComponent(part));
  // No name starts so, and oc would take it for an option.
  return parts.some((part) => part?.startsWith('-')) ? [] : parts;
}

/** `reference` is a plural, or GROUP~VERSION~Kind. */
function resourceTarget(reference: string, namespace?: string, name?: string, labels?: string): LinkTarget {
  const [group, , kindName] = reference.split('~');
  const kind = (Object.keys(API_RESOURCES) as ApiKind[]).find((each) =>
    kindName
      ? each === kindName && (API_RESOURCES[each].group || 'core') === group
      : API_RESOURCES[each].plural === reference,
  );
  const type = kindName ? kindName.toLowerCase() + (group === 'core' ? '' : `.${group}`) : reference;
  return {
    title: name ? `${kind ?? kindName ?? reference} ${name}` : `${kind ?? kindName ?? reference} list`,
    command: command(
      'get',
      type,
      name,
      namespace && `--namespace=${namespace}`,
      labels && `--selector=${labels}`,
      name && '--output=yaml',
    ),
    query: kind && { kind, namespace, name, labels: labels ? parseLabelSelector(labels) : undefined },
  };
}

function parse(pathname: string, parameters: URLSearchParams): LinkTarget | undefined {
  const [podNamespace, pod] = partsOf(LOG, pathname);
  if (pod) {
    const container = parameters.get('container');
    const isPrevious = parameters.get('previous') === 'true';
    return {
      title: `${isPrevious ? 'Previous log' : 'Log'} of ${pod}`,
      command: command(
        'logs',
        pod,
        `--namespace=${podNamespace}`,
        container && `--container=${container}`,
        isPrevious && '--previous',
      ),
    };
  }
  const [namespace, reference, name] = partsOf(RESOURCE, pathname);
  if (reference) return resourceTarget(reference, namespace, name);

  const searched = parameters.get('kind');
  if (!SEARCH.test(pathname) || !searched || !/^\w/.test(searched)) return undefined;
  return resourceTarget(searched, partsOf(SEARCH, pathname)[0], undefined, parameters.get('q') ?? undefined);
}

export function linkTarget(pathname: string, search: string): LinkTarget | undefined {
  try {
    return parse(pathname, new URLSearchParams(search));
  } catch {
    // A broken escape or selector leads nowhere.
    return undefined;
  }
}
