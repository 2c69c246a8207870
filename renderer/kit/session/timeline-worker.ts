import '../../no-eval';
import { createPreparer } from '../../../core/timeline/feed';

/** Holds a run's data socket. It is sent the socket's address, and after that, texts for the hub. */

let socket: WebSocket | undefined;

addEventListener('message', ({ data: text }: MessageEvent<string>) => {
  if (socket) {
    const send = (): unknown => socket?.readyState === WebSocket.OPEN && socket.send(text);
    if (socket.readyState === WebSocket.CONNECTING) socket.addEventListener('open', send);
    else send();
    return;
  }
  const prepare = createPreparer();
  socket = new WebSocket(text);
  socket.binaryType = 'arraybuffer';
  socket.onmessage = ({ data }: MessageEvent<ArrayBuffer>) => postMessage(prepare(new Uint8Array(data)));
});
