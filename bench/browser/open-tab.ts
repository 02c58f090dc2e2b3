import type { Browser, CDPSession, Page } from 'playwright-core';
import { type Control, CONTROL_PATH, STATE_PATH } from '../../standalone/preview/preview-state';
import { startPreview } from '../../standalone/preview/server';
import { largeCluster } from '../large-cluster';

export interface OpenTab {
  page: Page;
  devtools: CDPSession;
  control: (control: Control) => Promise<void>;
  /** How many changes of nodes the page has been sent. */
  nodeChanges: () => number;
}

export interface TabSetting {
  browser: Browser;
  /** The folder of a built plugin. */
  plugin: string;
  nodes: number;
  minute: number;
}

const LOAD_LIMIT_MS = 120_000;

// Hides the simulator from the stand-in console: its moving controls would add to the floor, and so
// flatter the tab. So would Playwright's own routing, which wraps every socket.
const AS_LIVE_CLUSTER = `WebSocket = new Proxy(WebSocket, {
  construct(Socket, [url]) {
    if (url.endsWith('${STATE_PATH}')) return { set onmessage(tell) { tell({ data: '{"type":"cluster"}' }); } };
    const socket = new Socket(url);
    if (url.includes('/v1/nodes?')) socket.addEventListener('message', ({ data }) => (window.lastNodeEvent = { socket, data }));
    return socket;
  },
});`;

/** Opens a plugin's tab on a large cluster that stands still, and measures once every node has arrived. */
export async function withTab<T>(
  { browser, plugin, nodes, minute }: TabSetting,
  measure: (tab: OpenTab) => Promise<T>,
): Promise<T> {
  const scenarios = [{ id: 'large', title: 'Large', spec: largeCluster(nodes), showAt: minute }];
  const source = { type: 'simulator', scenarios } as const;
  const preview = await startPreview({ host: '127.0.0.1', port: 0, source, folders: { plugin } });
  const page = await browser.newPage({ viewport: { width: 1440, height: 1000 } });
  try {
    await page.addInitScript(AS_LIVE_CLUSTER);
    let nodeChanges = 0;
    page.on('websocket', (socket) => {
      if (socket.url().includes('/v1/nodes?')) socket.on('framereceived', () => nodeChanges++);
    });
    await page.goto(preview.url);
    await page
      .locator('[data-test="percent"]')
      .or(page.getByText(String(nodes), { exact: true }))
      .waitFor({ timeout: LOAD_LIMIT_MS });
    return await measure({
      page,
      devtools: await page.context().newCDPSession(page),
      nodeChanges: () => nodeChanges,
      async control(data) {
        await page.request.post(new URL(CONTROL_PATH, preview.url).href, { data, failOnStatusCode: true });
      },
    });
  } finally {
    await page.close();
    await preview.close();
  }
}
