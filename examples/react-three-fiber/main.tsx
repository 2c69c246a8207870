import { Canvas, useFrame, useThree } from '@react-three/fiber';
import { attach, detach } from 'camscope/agent/three';
import { useTuning } from 'camscope/react';
import { type ReactNode, StrictMode, useEffect, useRef } from 'react';
import { createRoot } from 'react-dom/client';
import type { Mesh } from 'three';
import { url, walk } from '../yard';

function Camscope(): null {
  const get = useThree((state) => state.get);
  useEffect(() => {
    const { gl, scene, camera } = get();
    const scope = attach({ renderer: gl, scene, camera, name: 'react-three-fiber', url });
    return () => void detach(scope);
  }, [get]);
  return null;
}

function Hero(): ReactNode {
  const hero = useRef<Mesh>(null);
  const { pace } = useTuning('hero', { pace: 1 }, { pace: { min: 0, max: 3 } });
  useFrame(({ camera, clock }) => hero.current && walk({ hero: hero.current, camera }, pace * clock.elapsedTime));
  return (
    <mesh ref={hero} name="hero">
      <capsuleGeometry args={[0.4, 1]} />
      <meshNormalMaterial />
    </mesh>
  );
}

createRoot(document.body).render(
  <StrictMode>
    <Canvas camera={{ fov: 60 }}>
      <Camscope />
      <Hero />
      <mesh name="floor" position-y={-0.5}>
        <boxGeometry args={[40, 1, 40]} />
        <meshBasicMaterial color="darkseagreen" />
      </mesh>
    </Canvas>
  </StrictMode>,
);
