// Each function changes the console's own page, and returns the function that puts it back.

export function prefixTitle(label: string): () => void {
  let own = '';
  let shown: string | undefined;
  // The console writes its title again whenever it renders one.
  const observer = new MutationObserver(apply);
  function apply(): void {
    if (document.title === shown) return;
    own = document.title;
    document.title = `${label} · ${own}`;
    shown = document.title;
  }
  apply();
  observer.observe(document.head, { subtree: true, childList: true, characterData: true });
  return () => {
    observer.disconnect();
    if (document.title === shown) document.title = own;
  };
}

export function replaceIcon(href: string): () => void {
  const links = Array.from(document.querySelectorAll<HTMLLinkElement>('link[rel~="icon"]'), (link) => ({
    link,
    own: link.getAttribute('href') ?? '',
  }));
  for (const { link } of links) link.href = href;
  return () => {
    for (const { link, own } of links) if (link.href === href) link.href = own;
  };
}
