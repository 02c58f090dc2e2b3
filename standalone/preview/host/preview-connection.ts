import { type Control, type PreviewState, STATE_PATH } from '../preview-state';

const RECONNECT_MS = 2_000;

let socket: WebSocket | undefined;

/** Reports the server's state now and on every change, across restarts of the server. */
export function followPreviewState(onState: (state: PreviewState) => void): void {
  socket = new WebSocket(`ws://${window.location.host}${STATE_PATH}`);
  socket.onmessage = ({ data }: MessageEvent<string>) => onState(JSON.parse(data) as PreviewState);
  socket.onclose = () => setTimeout(() => followPreviewState(onState), RECONNECT_MS);
}

/** Sent over the WebSocket, since requests to a frozen API use up the six connections that a browser allows. */
export function sendControl(control: Control): void {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(control));
}
