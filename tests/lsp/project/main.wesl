import package::lights::point::{Light, falloff};

@group(0) @binding(0) var<uniform> light: Light;

@fragment
fn main(@location(0) place: vec3f) -> @location(0) vec4f {
    let /* 😀 é */ strength = falloff(light, place);
    return vec4f(light.color * strength, 1.0);
}
