import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { tuningJson } from '../../../core/tuning/values';
import { testFolder, testGame, testHub, testViewer } from '../../support/hub';

const CODE = { a: 6, b: 7 };
const key = fc.constantFrom('a', 'b');
const value = fc.constantFrom(6, 7, 8, 9);
const step = fc.oneof(
  { weight: 4, arbitrary: fc.record({ edit: key, value }) },
  {
    weight: 3,
    arbitrary: fc.record({ pull: key, value: fc.option(fc.constantFrom(8, 9, 10), { nil: undefined, freq: 3 }) }),
  },
  { weight: 2, arbitrary: fc.record({ save: fc.constantFrom('mine', 'theirs', 'cancel') }) },
  { weight: 2, arbitrary: fc.record({ reload: fc.constantFrom('loads', 'loads late', 'never loads') }) },
  { weight: 1, arbitrary: fc.record({ restart: fc.constant(true) }) },
);

/** What a person would say is true, kept with no thought of how the hub does it. */
class Expected {
  file = {};
  edits = {};
  /** The lines that a teammate has changed under an unsaved edit of them, with what they said before. */
  overtaken = {};

  holds = (name) => this.edits[name] ?? this.file[name] ?? CODE[name];

  edit(name, to) {
    this.edits[name] = to;
    this.tidy(name);
  }

  pull(name, to) {
    if (name in this.edits && !(name in this.overtaken)) this.overtaken[name] = this.file[name];
    if (to === undefined) delete this.file[name];
    else this.file[name] = to;
    this.tidy(name);
  }

  clashing = () => Object.keys(this.overtaken).filter((name) => this.overtaken[name] !== this.file[name]);

  save(dropped) {
    for (const [name, to] of Object.entries(this.edits)) {
      if (dropped.includes(name)) continue;
      if (to === CODE[name]) delete this.file[name];
      else this.file[name] = to;
    }
    this.edits = {};
    this.overtaken = {};
  }

  tidy(name) {
    if (this.edits[name] !== (this.file[name] ?? CODE[name])) return;
    delete this.edits[name];
    delete this.overtaken[name];
  }
}

test('through edits, saves, pulls, reloads and restarts in any order, no change is lost and the game holds the right values', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 6, maxLength: 14 }), async (steps) => {
      const options = { dataDir: testFolder(), tuning: join(testFolder(), 'tuning.json') };
      const expected = new Expected();
      const write = () => writeFileSync(options.tuning, tuningJson(expected.file));
      const text = () => readFileSync(options.tuning, 'utf8');
      write();
      let hub = await testHub(options);
      let viewer = await testViewer(hub);
      let game = await start('loads');

      async function start(how) {
        const scope = testGame(hub);
        const settings = { ...CODE };
        if (how === 'loads') scope.loadTuning(text());
        scope.tune('', settings);
        await scope.flush();
        await scope.flush();
        if (how === 'loads late') scope.loadTuning(text());
        return { scope, settings, run: hub.runs().at(-1) };
      }

      for (const next of steps) {
        const ask = (type, fields) => viewer.ask(type, { run: game.run.id, ...fields });
        if ('edit' in next) {
          await ask('edit', { path: next.edit, value: next.value });
          expected.edit(next.edit, next.value);
        } else if ('pull' in next) {
          expected.pull(next.pull, next.value);
          write();
          // In place of waiting for the hub's next look.
          hub.workspace.edits.of(game.run).tuning.file.look();
        } else if ('save' in next) {
          const { conflicts } = await ask('saveTuning');
          expect(conflicts ?? []).toEqual(expect.arrayContaining(expected.clashing()));
          const theirs = next.save === 'theirs' ? expected.clashing() : [];
          if (conflicts && next.save !== 'cancel') await ask('saveTuning', { onConflict: 'merge', theirs });
          if (!conflicts || next.save !== 'cancel') expected.save(theirs);
        } else {
          await game.scope.close();
          if ('restart' in next) {
            await hub.close();
            hub = await testHub(options);
            viewer = await testViewer(hub);
          }
          game = await start('reload' in next ? next.reload : 'loads');
        }
        await game.scope.flush();
        await game.scope.flush();
        const { unsaved, clashing, filed } = hub.workspace.edits.state(game.run);
        expect(game.settings).toEqual({ a: expected.holds('a'), b: expected.holds('b') });
        expect([JSON.parse(text()).values, filed]).toEqual([expected.file, expected.file]);
        expect(unsaved.sort()).toEqual(Object.keys(expected.edits).sort());
        expect(clashing.sort()).toEqual(expected.clashing().sort());
      }
      await game.scope.close();
      await hub.close();
    }),
    { numRuns: Number(process.env.RUNS ?? 40) },
  );
});
