/**
 * How the command gets WebGL for the desktop app on a machine with no GPU. Chromium picks its driver as it starts,
 * and may pick one on which it then refuses WebGL, as it does with Mesa's llvmpipe. So the app finds out, and the
 * command starts it again.
 */

/** Given this switch, an app that has no WebGL exits with `NO_WEBGL`, before it has listened or opened anything. */
export const NEEDS_WEBGL = 'needs-webgl';
export const NO_WEBGL = 75;

/** WebGL by SwiftShader, and the rest of the window with no GL at all. */
export const SOFTWARE_SWITCHES = ['--use-gl=angle', '--use-angle=swiftshader-webgl'];
