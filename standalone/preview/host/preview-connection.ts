import { type Control, CONTROL_PATH, type PreviewState, STATE_PATH } from '../preview-state';
import { consoleFetch } from './sdk/console-fetch';

const RECONNECT_MS = 2_000;

/** Reports the server's state now and on every change, across restarts of the server. */
export function followPreviewState(onState: (state: PreviewState) => void): void {
  const socket = new WebSocket(`ws://${window.location.host}${STATE_PATH}`);
  socket.onmessage = ({ data }: MessageEvent<string>) => onState(JSON.parse(data) as PreviewState);
  socket.onclose = () => setTimeout(() => followPreviewState(onState), RECONNECT_MS);
}

export function sendControl(control: Control): void {
  const headers = { 'Content-Type': 'application/json' };
  consoleFetch(CONTROL_PATH, { method: 'POST', headers, body: JSON.stringify(control) }).catch(console.error);
}
