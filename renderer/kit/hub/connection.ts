import { create } from 'zustand';
import type { HubState, Requests, ToViewer } from '../../../core/viewer-protocol';
import { toJson } from '../../../protocol/json';
import { hubUrl } from './address';

const RETRY_MS = 1000;

interface Connection {
  status: 'connecting' | 'open' | 'lost';
  /** The last that the hub said. */
  state?: HubState;
}

export const useHub = create<Connection>(() => ({ status: 'connecting' }));

const waiting = new Map<number, { resolve(result: unknown): void; reject(error: Error): void }>();
let socket: WebSocket | undefined;
let nextId = 0;

export function connectToHub(): void {
  socket = new WebSocket(hubUrl('ws', '/viewer'));
  socket.onmessage = ({ data }) => {
    const message: ToViewer = JSON.parse(data);
    if (message.type === 'state') return useHub.setState({ status: 'open', state: message.state });
    const call = waiting.get(message.id);
    waiting.delete(message.id);
    if (message.error === undefined) call?.resolve(message.result);
    else call?.reject(new Error(message.error));
  };
  socket.onclose = () => {
    for (const { reject } of waiting.values()) reject(new Error('the connection to the hub was lost'));
    waiting.clear();
    useHub.setState(({ state }) => ({
      status: 'lost',
      state: state && { ...state, jobs: [], runs: state.runs.map((run) => ({ ...run, connected: false })) },
    }));
    setTimeout(connectToHub, RETRY_MS);
  };
}

export function request<Type extends keyof Requests>(
  type: Type,
  fields: Requests[Type][0],
): Promise<Requests[Type][1]> {
  return new Promise((resolve, reject) => {
    if (socket?.readyState !== WebSocket.OPEN) throw new Error('the hub is not connected');
    const id = nextId++;
    waiting.set(id, { resolve: resolve as (result: unknown) => void, reject });
    socket.send(toJson({ ...fields, type, id }));
  });
}
