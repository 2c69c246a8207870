import { connect } from 'camscope/agent';
import { Command, InvalidArgumentError, Option } from 'commander';
import { FAULT_CHOICES } from '../demo/game/faults';
import { playTour, type TourOptions } from '../demo/tour';
import { startRecorder } from '../main/hub/recorder';
import { InputError } from '../protocol/errors';

/** Records the demo's scripted walk through the real agent and hub, faster than real time. */

const BAD_USAGE = 2;

function parseHz(text: string): number {
  if (Number(text) >= 10 && Number(text) <= 1000) return Number(text);
  throw new InvalidArgumentError('It must be a number from 10 to 1000.');
}

async function record({ out, ...options }: TourOptions & { out: string }): Promise<void> {
  const recorder = await startRecorder({ out, port: 0, onAlert: console.error });
  const scope = connect({ name: 'demo', url: recorder.agentUrl, simulated: true });
  const playing = playTour(scope, options);
  await Promise.allSettled([playing]);
  await scope.close();
  const [recorded] = (await recorder.close()).runs;
  const { frame, time } = (await playing).state;
  if (recorded?.frames !== frame || recorded.failed) {
    throw new InputError(`only ${recorded?.frames ?? 0} of ${frame} frames were recorded`);
  }
  console.log(`Wrote ${frame.toLocaleString('en-US')} frames, ${time.toFixed(1)} s, to ${recorded.path}`);
}

new Command('npm run tour --')
  .description("record the demo's scripted walk")
  .requiredOption('--out <file>', 'where to write: .mcap, or any format that `camscope export` writes')
  .addOption(new Option('--fault <name>', 'switch a camera mistake on').choices(FAULT_CHOICES))
  .option('--hz <rate>', 'frames a second', parseHz, 60)
  .option('--uneven', 'vary the length of frames')
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : BAD_USAGE))
  .action(record)
  .parseAsync()
  .catch((error: unknown) => {
    if (!(error instanceof InputError)) throw error;
    console.error(`error: ${error.message}`);
    process.exitCode = BAD_USAGE;
  });
