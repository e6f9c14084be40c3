import package::color::{add_fog, tone_map};

@fragment
fn main(@builtin(position) position: vec4f, @location(0) light: vec3f) -> @location(0) vec4f {
    var color = light;
    @if(FOG)
    color = add_fog(color, 1 / position.w);
    return vec4(tone_map(color), 1);
}
