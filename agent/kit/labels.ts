import type { Engine, Looks, SceneNode, Tree } from './engine';

/** What people know a thing by. */

/** What engines, exporters and loaders call a thing that nobody has named. */
const MADE_UP =
  /^[\W\d_]*(mesh|object|node|group|scene|root|root_?node|entity|untitled|primitive|(default|standard)? ?_?mat(erial)?|sketchfab_(scene|model)|gltf_scenerootnode|auxscene|instance|default|missing)?[\W\d_]*$/i;
const HUES = ['red', 'orange', 'yellow', 'green', 'green', 'teal', 'teal', 'blue', 'blue', 'purple', 'pink', 'pink'];
/** A colour whose parts differ by less than this share of its brightest is a grey. */
const GREY = 0.25;

export function meaningful(name: unknown): string | undefined {
  return typeof name === 'string' && !MADE_UP.test(name) ? name : undefined;
}

/** Its own name, or that of its nearest ancestor that has one. */
function givenName(tree: Tree, node: SceneNode): string | undefined {
  for (let at: SceneNode | undefined = node; at; at = tree.parentOf(at)) {
    const name = meaningful(tree.nameOf(at));
    if (name) return name;
  }
  return undefined;
}

/** Failing a name, its material, its file, or what it looks like: `red box`. */
export function labelOf({ tree, meshes }: Engine, node: SceneNode, mesh = tree.meshAt(node, 0)): string {
  const name = givenName(tree, node);
  if (name || !mesh) return name ?? 'group';
  const { material, file, kind = 'shape', color } = meshes.looksOf(mesh);
  return meaningful(material) ?? meaningful(fileName(file)) ?? (color ? `${colorName(color)} ${kind}` : kind);
}

function fileName(address: string | undefined): string | undefined {
  return address?.startsWith('data:') || address?.startsWith('blob:')
    ? undefined
    : /([^/]+?)(\.\w+)?([?#].*)?$/.exec(address ?? '')?.[1];
}

function colorName({ r, g, b }: NonNullable<Looks['color']>): string {
  const [most, least] = [Math.max(r, g, b), Math.min(r, g, b)];
  if (!(most - least > GREY * most)) return least > 0.8 ? 'white' : most > 0.05 ? 'grey' : 'black';
  const turns = Math.atan2(Math.sqrt(3) * (g - b), 2 * r - g - b) / (2 * Math.PI);
  return HUES[Math.round((turns + 1) * HUES.length) % HUES.length];
}
