import blur from "../../../examples/blur.wgsl?raw";
import lighting from "../examples/lighting.wgsl?raw";
import mistakes from "../examples/mistakes.wgsl?raw";
import particles from "../examples/particles.wgsl?raw";
import uniformity from "../examples/uniformity.wgsl?raw";

export const firstExample = lighting;

export const examples = new Map([
  ["Lighting", lighting],
  ["Particles", particles],
  ["Blur", blur],
  ["Mistakes and their fixes", mistakes],
  ["Uniformity", uniformity],
]);
