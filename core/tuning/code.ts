import type { TunableMessage, TunedValue } from '../../protocol/messages';
import type { OwnerKind } from '../../protocol/owners';
import { entry } from '../maps';
import { groupOf, inline, type TunedValues, valueAt } from './values';

/** Tuned values as statements that can be pasted into a game. A game's names get in only as identifiers or quoted. */

interface Spelling {
  /** The variable that holds the property, from the groups of its path. */
  object(groups: string[]): string;
  /** What must follow a change of the property. */
  after?(object: string, key: string): string | undefined;
}

const IDENTIFIER = /^[\p{ID_Start}_$][\p{ID_Continue}$]*$/u;
const RESERVED =
  /^(default|new|class|function|in|for|do|if|case|switch|this|var|let|const|super|static|debugger|delete|return|while|with|import|export|try|catch|void|null|true|false)$/;

/** `Main Camera` is `mainCamera`. */
function variable(name = 'settings'): string {
  const words = name.match(/[\p{ID_Continue}$]+/gu) ?? ['settings'];
  const joined = words.map((word, i) => word[0][i > 0 ? 'toUpperCase' : 'toLowerCase']() + word.slice(1)).join('');
  return IDENTIFIER.test(joined) && !RESERVED.test(joined) ? joined : `_${joined}`;
}

const member = (key: string): string => (IDENTIFIER.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`);
const field = (key: string): string => (IDENTIFIER.test(key) ? key : JSON.stringify(key));
const camera = ([name]: string[]): string => variable(name);
const controls = ([name]: string[]): string => (name === 'camera' ? 'controls' : variable(`${name} controls`));
const isLimit = (key: string): boolean => /^m(in|ax)(Distance|Zoom|\w+Angle)$/.test(key);

function moveInside(object: string, key: string): string | undefined {
  if (!isLimit(key)) return undefined;
  if (key.endsWith('Distance')) return `${object}.dollyTo(${object}.distance);`;
  if (key.endsWith('Zoom')) return `${object}.zoomTo(${object}.camera.zoom);`;
  return `${object}.rotateTo(${object}.azimuthAngle, ${object}.polarAngle);`;
}

const PLAIN: Spelling = { object: ([first, ...rest]) => variable(first) + rest.map(member).join('') };

const SPELLINGS: Record<Exclude<OwnerKind, 'react'>, Spelling> = {
  'three-camera': { object: camera, after: (object) => `${object}.updateProjectionMatrix();` },
  'orbit-controls': { object: controls, after: (object, key) => (isLimit(key) ? `${object}.update();` : undefined) },
  'camera-controls': { object: controls, after: moveInside },
  'babylon-camera': { object: camera },
  'playcanvas-camera': { object: (groups) => `${camera(groups)}.camera` },
  'playcanvas-script': { object: controls },
  'phaser-camera': { object: camera },
  'phaser-deadzone': { object: (groups) => `${camera(groups)}.deadzone` },
  gui: { object: (groups) => variable(groups.slice(1).at(-1) ?? 'params') },
};

function literal(value: TunedValue, components?: string[]): string {
  if (typeof value === 'number') return String(value);
  if (!Array.isArray(value)) return inline(value).replaceAll('\n    ', '\n');
  if (!components) return `[${value.join(', ')}]`;
  return `{ ${value.map((part, i) => `${field(components[i] ?? String(i))}: ${part}`).join(', ')} }`;
}

function statements(values: [string, TunedValue][], tunables: Map<string, TunableMessage>): string[] {
  const afterwards = new Set<string>();
  const lines = values.map(([path, value]) => {
    const { owner = '', components } = tunables.get(path) ?? {};
    const spelling = Object.hasOwn(SPELLINGS, owner) ? SPELLINGS[owner as keyof typeof SPELLINGS] : PLAIN;
    const groups = path.split('/');
    const key = groups.pop() as string;
    const object = spelling.object(groups);
    const after = spelling.after?.(object, key);
    if (after) afterwards.add(after);
    // A vector is changed in place, since the game may hold it elsewhere.
    if (components && Array.isArray(value))
      return `Object.assign(${object}${member(key)}, ${literal(value, components)});`;
    const isRadians = owner === 'babylon-camera' && key === 'fov';
    return `${object}${member(key)} = ${isRadians ? `(${literal(value)} * Math.PI) / 180` : literal(value)};`;
  });
  return [...lines, ...afterwards];
}

/** Props cannot be assigned, so they come as the defaults to give to `useTuning`. */
function defaultsOf(group: string, values: TunedValues, tunables: TunableMessage[]): string[] {
  const fields = tunables
    .filter(({ path, owner }) => owner === 'react' && groupOf(path) === group)
    .map(({ path, value, initial = value, components }) => {
      const key = path.slice(group ? group.length + 1 : 0);
      return `  ${field(key)}: ${literal(valueAt(values, path) ?? initial, components)},`;
    });
  return [`const ${variable(`${group} defaults`)} = {`, ...fields, '};'];
}

export function tuningCode(values: TunedValues, tunables: TunableMessage[]): string {
  const byPath = new Map(tunables.map((tunable) => [tunable.path, tunable]));
  const groups = new Map<string, [string, TunedValue][]>();
  for (const path of Object.keys(values).sort()) entry(groups, groupOf(path), () => []).push([path, values[path]]);
  const blocks = [...groups].flatMap(([group, all]) => {
    const others = all.filter(([path]) => byPath.get(path)?.owner !== 'react');
    return [statements(others, byPath), others.length < all.length ? defaultsOf(group, values, tunables) : []];
  });
  return blocks.flatMap((lines) => (lines.length > 0 ? `${lines.join('\n')}\n` : [])).join('\n');
}

/** The call that applies a tuning file to the objects that it has values for. */
export function shippingCode(values: TunedValues, tunables: TunableMessage[]): string {
  const objects = new Map<string, string>();
  for (const { path, owner } of tunables) {
    if (valueAt(values, path) === undefined || owner === 'react') continue;
    const groups = path.split('/').slice(0, -1);
    const [name = ''] = groups;
    objects.set(name, owner === 'gui' ? 'params' : variable(name));
    if (owner === 'orbit-controls' || owner === 'camera-controls') objects.set(controls(groups), controls(groups));
  }
  const fields = [...objects].map(([name, object]) => (name === object ? name : `${field(name)}: ${object}`));
  const call = `applyTuning(tuning${fields.length > 0 ? `, { ${fields.join(', ')} }` : ''});`;
  return `import { applyTuning } from 'camscope/tuning';\nimport tuning from './tuning.json';\n\n${call}\n`;
}
