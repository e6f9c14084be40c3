import blur from "../../../examples/blur.wgsl?raw";
import color from "../examples/imports/color.wesl?raw";
import main from "../examples/imports/main.wesl?raw";
import noise from "../examples/imports/noise.wesl?raw";
import lighting from "../examples/lighting.wgsl?raw";
import mistakes from "../examples/mistakes.wgsl?raw";
import particles from "../examples/particles.wgsl?raw";
import uniformity from "../examples/uniformity.wgsl?raw";
import { type Sources, unnamed } from "./sources.ts";

const alone = (text: string): Sources => new Map([[unnamed, text]]);

export const firstExample = alone(lighting);

export const examples = new Map([
  ["Lighting", firstExample],
  ["Particles", alone(particles)],
  ["Blur", alone(blur)],
  ["Imports and features", new Map(Object.entries({ "main.wesl": main, "noise.wesl": noise, "color.wesl": color }))],
  ["Mistakes and their fixes", alone(mistakes)],
  ["Uniformity", alone(uniformity)],
]);
