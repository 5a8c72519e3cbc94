/** The package has no types. These are the parts that three-lights.ts needs. */
declare module 'three' {
  class Light {
    constructor(...parameters: unknown[]);
    intensity: number;
    decay: number;
  }
  export { Light as PointLight, Light as SpotLight };
}
