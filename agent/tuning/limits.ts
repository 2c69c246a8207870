/** What `camera-controls` is heading for is private, and is all that says whether a limit is passed. */
export interface LimitedControls
  extends Record<`${'min' | 'max'}${'Distance' | 'Zoom' | 'PolarAngle' | 'AzimuthAngle'}`, number> {
  _sphericalEnd: { radius: number; theta: number; phi: number };
  _zoomEnd: number;
  dollyTo(distance: number): unknown;
  zoomTo(zoom: number): unknown;
  rotateTo(azimuth: number, polar: number): unknown;
}

/** `camera-controls` looks at a limit only when it is told to move. A move that is within them is left to go on. */
export function keepLimits(controls: LimitedControls): void {
  const { radius, theta, phi } = controls._sphericalEnd;
  const passes = (value: number, limit: 'Distance' | 'Zoom' | 'PolarAngle' | 'AzimuthAngle'): boolean =>
    value < controls[`min${limit}`] || value > controls[`max${limit}`];
  if (passes(radius, 'Distance')) controls.dollyTo(radius);
  if (passes(controls._zoomEnd, 'Zoom')) controls.zoomTo(controls._zoomEnd);
  if (passes(theta, 'AzimuthAngle') || passes(phi, 'PolarAngle')) controls.rotateTo(theta, phi);
}
