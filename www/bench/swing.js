/** In radians, as in the element's `timeFrames`: about one degree. */
const SWING = 0.02;

/**
 * Where the eye is on its way round the target.
 * @param {{eye: number[], target: number[]}} camera
 * @param {number} share From 0 to 1. At a half, the eye is the camera's own.
 */
export function swing({ eye, target }, share) {
  const [x, z] = [eye[0] - target[0], eye[2] - target[2]];
  const [cos, sin] = [Math.cos, Math.sin].map((of) => of((share - 0.5) * SWING));
  return [target[0] + x * cos + z * sin, eye[1], target[2] + z * cos - x * sin];
}
