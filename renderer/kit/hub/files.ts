import { create } from 'zustand';
import type { Job, Requests, RunInfo } from '../../../core/viewer-protocol';
import { messageOf } from '../../../protocol/errors';
import type { Session } from '../session/session';
import { showRun } from '../session/sessions';
import { tell } from '../ui/toasts';
import { bridge, hubUrl } from './address';
import { request } from './connection';

/** Getting files to and from the hub: by path on the desktop, and by upload and download in a browser. */

export const useUpload = create<{ upload?: Job & { cancel(): void } }>(() => ({}));

export async function chooseFile(purpose: 'run' | 'level'): Promise<string | undefined> {
  if (bridge) return bridge.chooseFile(purpose);
  const [file] = await askForFiles({ accept: purpose === 'level' ? '.glb,.gltf' : '' });
  return file && upload(file);
}

/** A browser's own dialog. */
export async function askForFiles(how: {
  accept?: string;
  multiple?: boolean;
  webkitdirectory?: boolean;
}): Promise<File[]> {
  const input = Object.assign(document.createElement('input'), { type: 'file', ...how });
  await new Promise((resolve) => {
    input.onchange = resolve;
    input.oncancel = resolve;
    input.click();
  });
  return [...(input.files ?? [])];
}

export async function openById(file: string | undefined, how?: Omit<Requests['open'][0], 'file'>): Promise<void> {
  const run =
    file === undefined
      ? undefined
      : await request('open', { file, ...how }).catch((error) =>
          Promise.reject(new Error(`Could not open ${messageOf(error)}`)),
        );
  // The file of a run that the hub still has gives that run, which is not new, and so is not shown by itself.
  if (run !== undefined) showRun(run);
}

/** Reads a file again in another way, in place of its present run. */
export function readAgain(
  { id, opened }: RunInfo,
  change: Pick<Requests['open'][0], 'level' | 'options'>,
): Promise<void> {
  const { level = opened?.level?.id ?? null } = change;
  const options = { ...opened?.options, ...change.options };
  return openById(opened?.file.id, { level, options, isSettled: true, replaces: id });
}

export async function takeDropped(file: File): Promise<string | undefined> {
  return bridge ? bridge.droppedFile(file) : upload(file);
}

export function fileNameFor({ info }: Session, extension: string, suffix = ''): string {
  const name = info.kind === 'file' ? info.name.replace(/\.[^.]*$/, '') : info.name;
  return `${name.replace(/[^\p{L}\p{N}_-]+/gu, '-').slice(0, 80)}${suffix}.${extension}`;
}

/** How much of a run is saved. What is left out means all of it. */
export type SavedPart = Pick<Requests['save'][0], 'from' | 'to' | 'pictures' | 'tape'>;

export async function saveRun(run: string, name: string, part?: SavedPart): Promise<void> {
  const file = await bridge?.chooseSavePath(name);
  if (bridge && file === undefined) return;
  const saved = await request('save', { run, file, name, ...part });
  if (!saved) return;
  if (!bridge) download(hubUrl('http', '/file', { id: saved.file.id }), name);
  tell([`Saved ${bridge ? saved.file.path : name}.`, ...saved.warnings].join(' '));
}

/** The desktop app asks where to put it. */
export function download(url: string, name: string): void {
  Object.assign(document.createElement('a'), { href: url, download: name }).click();
}

/** `fetch` cannot tell how far an upload has come. Where it is one of several, the progress is that of all. */
export function upload(
  file: File,
  query: Record<string, string> = {},
  [done, all] = [0, 1],
): Promise<string | undefined> {
  const hide = (): void => useUpload.setState({ upload: undefined });
  return new Promise<string | undefined>((resolve, reject) => {
    const call = new XMLHttpRequest();
    const show = (share: number): void =>
      useUpload.setState({
        upload: {
          id: 'upload',
          label: `Reading ${file.name}`,
          progress: (done + share) / all,
          cancel: () => call.abort(),
        },
      });
    call.upload.onprogress = ({ loaded, total }) => show(loaded / total);
    call.onload = () => (call.status === 200 ? resolve(call.responseText) : reject(new Error(call.responseText)));
    call.onerror = () => reject(new Error(`${file.name} could not be read`));
    call.onabort = () => resolve(undefined);
    call.open('POST', hubUrl('http', '/file', { name: file.name, ...query }));
    call.send(file);
    show(0);
  }).then(
    (id) => {
      if (id === undefined || done + 1 === all) hide();
      return id;
    },
    (error) => {
      hide();
      throw error;
    },
  );
}
