@if(SHADOWS)
struct Light {
    center: vec3f,
    color: vec3f,
}

// How much of the light arrives.
fn falloff(light: Light, place: vec3f) -> f32 {
    return 1.0 / distance(light.center, place);
}
