import { CapsuleGeometry, CircleGeometry, Group, Mesh, MeshBasicMaterial } from 'three';
import { ball, block, column } from '../world/shapes';
import { painted } from './paint';

/** Figures stand on their origin and face -z. */

export function hero(): Group {
  return new Group().add(
    painted([new CapsuleGeometry(0.32, 0.55, 3, 10).translate(0, 0.62, 0)], 0x2f6fe0),
    painted([ball(0, 1.38, 0, 0.26), ball(0, 1.36, -0.26, 0.06)], 0xffd7b0),
    painted([column(0, 0, [1.5, 1.85], 0.36, 0), column(0, 0, [1.08, 1.18], 0.3)], 0xf0523c),
    painted([block([-0.2, 0.2], [0.6, 1.05], [0.25, 0.48])], 0xf2b53a),
  );
}

export function golem(): Group {
  const limbs = [-1, 1].flatMap((side) => [ball(side * 1.15, 1.2, -0.2, 0.45), column(side * 0.45, 0, [0, 0.9], 0.35)]);
  return new Group().add(
    painted([ball(0, 1.5, 0, 0.95), block([-0.4, 0.4], [2.3, 2.9], [-0.5, 0.3]), ...limbs], 0x8b86a8),
    painted([block([-0.3, 0.3], [2.55, 2.68], [-0.53, -0.5])], 0xffd23c),
  );
}

export function blobShadow(radius: number): Mesh {
  const material = new MeshBasicMaterial({ color: 0x1d2a55, opacity: 0.3, transparent: true, depthWrite: false });
  return new Mesh(new CircleGeometry(radius, 16).rotateX(-Math.PI / 2).translate(0, 0.06, 0), material);
}
