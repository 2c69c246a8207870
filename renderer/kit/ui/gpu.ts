let inSoftware: boolean | undefined;

/** Whether the "GPU" is emulated, as in a virtual machine or over a remote desktop. */
export function drawsInSoftware(): boolean {
  if (inSoftware === undefined) {
    const gl = document.createElement('canvas').getContext('webgl2', { failIfMajorPerformanceCaveat: true });
    const name = gl?.getParameter(gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
    gl?.getExtension('WEBGL_lose_context')?.loseContext();
    inSoftware = !gl || /swiftshader|llvmpipe|software/i.test(name);
  }
  return inSoftware;
}
