import { Camera, FramebufferTexture, Mesh, PlaneGeometry, ShaderMaterial, type WebGLRenderer } from 'three';

/** Gives a function that keeps the picture on screen, calls `drawNext`, and lays the kept picture over the result. */
export function createFade(renderer: WebGLRenderer): (opacity: number, drawNext: () => void) => void {
  const uniforms = { kept: { value: new FramebufferTexture(1, 1) }, opacity: { value: 1 } };
  const material = new ShaderMaterial({
    uniforms,
    vertexShader: 'varying vec2 at; void main() { at = uv; gl_Position = vec4(position, 1.0); }',
    fragmentShader: `uniform sampler2D kept; uniform float opacity; varying vec2 at;
      void main() { gl_FragColor = vec4(texture2D(kept, at).rgb, opacity); }`,
    transparent: true,
    depthTest: false,
  });
  const sheet = Object.assign(new Mesh(new PlaneGeometry(2, 2), material), { frustumCulled: false });
  const camera = new Camera();

  return (opacity, drawNext) => {
    const { width, height } = renderer.domElement;
    const { kept } = uniforms;
    if (kept.value.image.width !== width || kept.value.image.height !== height) {
      kept.value.dispose();
      kept.value = new FramebufferTexture(width, height);
    }
    renderer.copyFramebufferToTexture(kept.value);
    drawNext();
    uniforms.opacity.value = opacity;
    renderer.setViewport(0, 0, width, height);
    renderer.autoClear = false;
    renderer.render(sheet, camera);
    renderer.autoClear = true;
  };
}
