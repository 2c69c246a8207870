import * as THREE from 'three';

/** Add `?agent=ws://…` to an example's address when Camscope is not on its default port. */
export const url = new URLSearchParams(location.search).get('agent') ?? undefined;

export interface Yard {
  renderer: THREE.WebGLRenderer;
  scene: THREE.Scene;
  camera: THREE.PerspectiveCamera;
  hero: THREE.Mesh;
}

/** The little game that the examples share: a floor, a ring of pillars and a hero. It knows nothing of Camscope. */
export function createYard(): Yard {
  const renderer = new THREE.WebGLRenderer();
  renderer.setSize(innerWidth, innerHeight);
  document.body.append(renderer.domElement);
  const camera = new THREE.PerspectiveCamera(60, innerWidth / innerHeight, 0.1, 200);
  camera.position.set(0, 4, 8);
  camera.lookAt(0, 1, 0);
  const scene = new THREE.Scene().add(new THREE.HemisphereLight('white', 'black', 3));
  scene.background = new THREE.Color('lightsteelblue');

  function add(name: string, geometry: THREE.BufferGeometry, color: string): THREE.Mesh {
    const mesh = new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ color }));
    mesh.name = name;
    scene.add(mesh);
    return mesh;
  }

  add('floor', new THREE.BoxGeometry(40, 1, 40), 'darkseagreen').position.y = -0.5;
  for (let i = 0; i < 8; i++) {
    add('pillar', new THREE.BoxGeometry(1, 5, 1), 'tan').position.setFromCylindricalCoords(16, (i * Math.PI) / 4, 2.5);
  }
  const hero = add('hero', new THREE.CapsuleGeometry(0.4, 1), 'tomato');
  hero.position.y = 0.9;
  return { renderer, scene, camera, hero };
}

/** Walks the hero from side to side, with the camera behind. */
export function walk({ hero, camera }: Pick<Yard, 'hero'> & { camera: THREE.Camera }, seconds: number): void {
  hero.position.set(3 * Math.sin(seconds / 2), 0.9, 0);
  camera.position.set(hero.position.x, 4, 8);
  camera.lookAt(hero.position);
}
