const FOG_COLOR = vec3(0.6, 0.7, 0.8);
const FOG_DENSITY = 0.02;

fn add_fog(color: vec3f, depth: f32) -> vec3f {
    return mix(FOG_COLOR, color, exp(-FOG_DENSITY * depth));
}

// Reinhard's operator.
fn tone_map(color: vec3f) -> vec3f {
    return color / (color + 1);
}
