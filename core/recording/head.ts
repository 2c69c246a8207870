import { MCAP_MAGIC, McapStreamReader } from '@mcap/core';
import { InputError } from '../../protocol/errors';
import type { Hello } from '../../protocol/messages';
import { parseMessage, VersionError } from '../../protocol/parse';
import type { InputFile } from '../source';
import { CHANNELS, FOXGLOVE_LIBRARY, METADATA_NAME, RECORDING_VERSION } from './format';

/** Room for a hello with every text at its limit. */
const HEAD_BYTES = 1 << 19;

export interface Head {
  hello?: Hello;
  /** Where the records before the first chunk end, or stop making sense. */
  end: number;
}

/** Reads what comes before the first chunk, and refuses a file that is not a recording that this version can read. */
export async function readHead(file: InputFile): Promise<Head> {
  if (file.size === 0) throw new InputError('the file is empty');
  const bytes = await file.read(0, HEAD_BYTES);
  const reader = new McapStreamReader({ noMagicPrefix: true });
  reader.append(bytes.subarray(MCAP_MAGIC.length));
  const head: Head = { end: MCAP_MAGIC.length };
  const versions: number[] = [];
  try {
    for (let record = reader.nextRecord(); record; record = reader.nextRecord()) {
      if (record.type === 'Header') versions.push(Number(/^camscope recording (\d+)$/.exec(record.library)?.[1]));
      else if (record.type === 'Metadata' && record.name === METADATA_NAME) {
        versions.push(Number(record.metadata.get('version')));
        const message = parseMessage(record.metadata.get('hello') ?? '');
        if (message?.type === 'hello') head.hello = message;
      } else if (record.type !== 'Channel') break;
      head.end = bytes.length - reader.bytesRemaining();
    }
  } catch {
    // With no way to decompress, the reader stops at the first chunk. Damage stops it earlier, and the scan reports that.
  }
  const known = versions.filter((version) => version > 0);
  // The version is written twice, so that one damaged digit does not lock the file.
  if (known.length > 0 && Math.min(...known) > RECORDING_VERSION) {
    throw new VersionError(`this recording is version ${known[0]}, newer than ${RECORDING_VERSION}: upgrade Camscope`);
  }
  const text = new TextDecoder('latin1').decode(bytes.subarray(0, 1 << 16));
  if (known.length === 0 && text.includes(FOXGLOVE_LIBRARY)) {
    throw new InputError(
      'this is an export for Foxglove and Lichtblick, which Camscope does not read: open the recording that it was made from',
    );
  }
  if (known.length > 0 || CHANNELS.some(({ topic }) => text.includes(topic))) return head;
  if (!MCAP_MAGIC.every((byte, i) => i >= bytes.length || bytes[i] === byte))
    throw new InputError('this is not an MCAP file');
  if (head.end === MCAP_MAGIC.length)
    throw new InputError('this MCAP file is cut off or damaged before its first record');
  throw new InputError('this MCAP file holds no camera data: it was not recorded by Camscope');
}
