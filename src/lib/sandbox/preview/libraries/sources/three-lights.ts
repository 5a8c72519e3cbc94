/**
 * three.js for an import that names no version. Since r155, point and spot lights fade with the square of the distance
 * and need an intensity in the hundreds. Models still write the old intensities, which leave a scene dark, so a weak
 * light that says nothing of its decay shines as it did before.
 */
import * as three from 'three';

export * from 'three';

const STRONGEST_OLD_LIGHT = 5;

export class PointLight extends three.PointLight {
  constructor(color?: unknown, intensity?: number, distance?: number, decay?: number) {
    super(color, intensity, distance, decay);
    if (decay === undefined) keepOldBrightness(this);
  }
}

export class SpotLight extends three.SpotLight {
  constructor(
    color?: unknown,
    intensity?: number,
    distance?: number,
    angle?: number,
    penumbra?: number,
    decay?: number,
  ) {
    super(color, intensity, distance, angle, penumbra, decay);
    if (decay === undefined) keepOldBrightness(this);
  }
}

function keepOldBrightness(light: PointLight | SpotLight): void {
  if (light.intensity > STRONGEST_OLD_LIGHT) return;
  light.intensity *= Math.PI;
  light.decay = 0;
}
