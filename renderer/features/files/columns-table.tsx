import { type ReactNode, useEffect, useRef } from 'react';
import { counted } from '../../../core/analysis/words/units';
import type { TablePreview } from '../../../core/import/preview';
import {
  findColumn,
  type Given,
  givenText,
  isOfRotation,
  nameOf,
  parseGiven,
  wordFor,
} from '../../../core/import/table/columns';
import type { Role } from '../../../core/import/table/names';
import { MATRIX } from '../../../core/import/table/shapes';
import { count } from '../../kit/ui/format';

type Meaning = Given[0];

/** Of a table of thousands of values, these many are shown beside the columns that have a meaning. */
const VALUES_SHOWN = 200;

const MEANINGS = {
  Time: { time: 'Time', frame: 'Frame number', dt: 'Time step', nanoseconds: "Time's nanoseconds" },
  Position: { x: 'Position X', y: 'Position Y', z: 'Position Z' },
  Quaternion: { qx: 'Quaternion X', qy: 'Quaternion Y', qz: 'Quaternion Z', qw: 'Quaternion W' },
  'Quaternion, in the order below': {
    q0: 'Quaternion 1st',
    q1: 'Quaternion 2nd',
    q2: 'Quaternion 3rd',
    q3: 'Quaternion 4th',
  },
  Angles: { yaw: 'Yaw', pitch: 'Pitch', roll: 'Roll', rx: 'Angle X', ry: 'Angle Y', rz: 'Angle Z' },
  Directions: {
    forwardX: 'Forward X',
    forwardY: 'Forward Y',
    forwardZ: 'Forward Z',
    lookAtX: 'Looks at X',
    lookAtY: 'Looks at Y',
    lookAtZ: 'Looks at Z',
    upX: 'Up X',
    upY: 'Up Y',
    upZ: 'Up Z',
  },
  'Rotation matrix': Object.fromEntries(
    [...'123'].flatMap((row) => [...'123'].map((column) => [`r${row}${column}`, `Matrix ${row}, ${column}`])),
  ),
  Lens: {
    fov: 'Field of view',
    vfov: 'Vertical FOV',
    hfov: 'Horizontal FOV',
    aspect: 'Aspect ratio',
    near: 'Near plane',
    far: 'Far plane',
  },
  Others: { camera: "Camera's name", cut: 'Cut', targetX: 'Target X', targetY: 'Target Y', targetZ: 'Target Z' },
} satisfies Record<string, Partial<Record<Meaning, string>>>;

/** Names give a quaternion other meanings too, such as `rx` to `rw`. Here it is shown in one way. */
function meaningsShown({ columns }: TablePreview): Meaning[] {
  const has = (meaning: Meaning): boolean => columns.some((column) => column.meaning === meaning);
  const renamed: Partial<Record<Meaning, Meaning>> = {
    ...(has('rw') && { rx: 'qx', ry: 'qy', rz: 'qz', rw: 'qw' }),
    ...(has('q4') && { q1: 'q0', q2: 'q1', q3: 'q2', q4: 'q3' }),
  };
  return columns.map(({ meaning }) => renamed[meaning] ?? meaning);
}

/** The columns that matter may be out of sight, far to the right. */
function summaryOf({ columns }: TablePreview): string {
  const parts = {
    Time: (role: Role) => /^(time|frame)$/.test(role),
    Position: (role: Role) => /^[xyz]$/.test(role),
    Rotation: isOfRotation,
  };
  const found = Object.entries(parts).map(([part, isOf]) => {
    const numbers = columns.flatMap(({ meaning }, i) => (meaning !== 'value' && isOf(meaning) ? i + 1 : []));
    return `${part}: ${numbers.length > 0 ? `column${numbers.length > 1 ? 's' : ''} ${numbers.join(', ')}` : 'none'}`;
  });
  return [counted(columns.length, 'column'), ...found].join(' · ');
}

/** Sets of meanings that mostly stand side by side in this order, so that to choose the first is to choose them all. */
const SETS: Meaning[][] = [
  ['x', 'y', 'z'],
  ['qx', 'qy', 'qz', 'qw'],
  ['qw', 'qx', 'qy', 'qz'],
  ['q0', 'q1', 'q2', 'q3'],
  ['rx', 'ry', 'rz'],
  ...['forward', 'lookAt', 'up', 'target'].map((name) => [...'XYZ'].map((axis) => (name + axis) as Meaning)),
  MATRIX,
];

/** The `columns` option, once one more column has been given a meaning. */
function withChoice(preview: TablePreview, given: string | undefined, index: number, meaning: Meaning): string {
  const { columns } = preview;
  const meanings = meaningsShown(preview);
  const chosen = new Map<number, Meaning>();
  for (const [earlier, word] of parseGiven(given)) {
    const column = findColumn(columns, word);
    if (column) chosen.set(columns.indexOf(column), earlier);
  }
  for (const [i, shown] of meanings.entries()) if (shown !== columns[i].meaning) chosen.set(i, shown);
  // The column that had this meaning takes the other's, so that to swap two is one step.
  const other = meaning === 'value' ? -1 : meanings.indexOf(meaning);
  chosen.set(other, meanings[index]).set(index, meaning).delete(-1);
  const set = SETS.find(([first]) => first === meaning) ?? [];
  if (set.every((each, i) => !meanings.includes(each) && meanings[index + i] === 'value'))
    for (const [i, each] of set.entries()) chosen.set(index + i, each);
  return givenText([...chosen].map(([i, each]) => [each, wordFor(columns, i)]));
}

interface Props {
  preview: TablePreview;
  /** The `columns` option. */
  given: string | undefined;
  onChange(columns: string): void;
}

/** A table's first rows, under a choice of what each column means. */
export function ColumnsTable({ preview, given, onChange }: Props): ReactNode {
  const { columns, rows } = preview;
  const meanings = meaningsShown(preview);
  const scroller = useRef<HTMLElement>(null);
  // A position that is out of sight at first comes into view, with the rotation that mostly follows it.
  useEffect(() => {
    const box = scroller.current;
    const [x, z] = ['x', 'z'].map((axis) => box?.querySelector<HTMLElement>(`[data-meaning=${axis}]`));
    if (box && x && z && z.offsetLeft + z.offsetWidth > box.clientWidth) box.scrollLeft = x.offsetLeft;
  }, []);
  const shown = [...columns.keys()].filter((i) => i < VALUES_SHOWN || meanings[i] !== 'value');
  return (
    <>
      <p>{summaryOf(preview)}</p>
      <section ref={scroller} className="import-table" aria-label="First rows">
        <table>
          <thead>
            <tr>
              {shown.map((i) => (
                <th key={i} className={meanings[i] === 'value' ? '' : 'used'} data-meaning={meanings[i]}>
                  <div className="clip" title={columns[i].name}>
                    {nameOf({ ...columns[i], index: i })}
                  </div>
                  <MeaningChoice
                    column={nameOf({ ...columns[i], index: i })}
                    meaning={meanings[i]}
                    onChange={(meaning) => onChange(withChoice(preview, given, i, meaning))}
                  />
                </th>
              ))}
              {shown.length < columns.length && (
                <th className="dim">{count(columns.length - shown.length)} more values</th>
              )}
            </tr>
          </thead>
          <tbody>
            {[...rows.keys()].map((row) => (
              <tr key={row}>
                {shown.map((i) => (
                  <td key={i} className={meanings[i] === 'value' ? 'dim' : ''}>
                    <div className="clip" title={rows[row][i]}>
                      {rows[row][i]}
                    </div>
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
    </>
  );
}

function MeaningChoice(props: { column: string; meaning: Meaning; onChange(meaning: Meaning): void }): ReactNode {
  return (
    <select
      aria-label={`Meaning of ${props.column}`}
      value={props.meaning}
      onChange={({ target }) => props.onChange(target.value as Meaning)}
    >
      <option value="value">A value</option>
      {Object.entries(MEANINGS).map(([group, labels]) => (
        <optgroup key={group} label={group}>
          {Object.entries(labels).map(([meaning, label]) => (
            <option key={meaning} value={meaning}>
              {label}
            </option>
          ))}
        </optgroup>
      ))}
    </select>
  );
}
